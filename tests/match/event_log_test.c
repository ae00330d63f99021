#include "match/replication/event_log.h"

#include "base/random.h"
#include "match/networks.h"

enum {
    PLAYERS = 300,
    ARROWS = 2000,
    LATEST = 128,
};

static zeno_player_id anybody(zeno_random *random)
{
    return zeno_random_chance(random, 0.2) ? ZENO_NO_PLAYER : (zeno_player_id)zeno_random_below(random, PLAYERS);
}

static bool is_needed(const zeno_logged_event *item, zeno_player_id player, const uint64_t *known)
{
    bool ends_known_arrow =
        item->event.type == ZENO_EVENT_ARROW_HIT && (known[item->arrow_slot / 64] >> item->arrow_slot % 64 & 1);
    return item->event.player == player || item->event.other == player || ends_known_arrow;
}

Test(event_log, a_reader_gets_exactly_what_concerns_it_and_the_latest_of_the_rest_in_order)
{
    zeno_random random = {7};
    zeno_event_log log;
    zeno_tables tables = {0};
    zeno_event_log_open(&log, PLAYERS, ARROWS, &tables);
    cr_assert_not(tables.out_of_memory);
    uint64_t needed_early = 0;
    for (int burst = 0; burst < 300; burst++) {
        zeno_event_number last_read = log.count;
        for (uint32_t left = zeno_random_below(&random, ARROWS); left > 0; left--) {
            zeno_wire_event event = {.player = anybody(&random), .other = anybody(&random)};
            event.type = zeno_random_chance(&random, 0.5) ? ZENO_EVENT_ARROW_HIT : ZENO_EVENT_DEATH;
            zeno_event_log_add(&log, (zeno_logged_event){.event = event, .arrow_slot = log.count % ARROWS});
        }
        uint64_t known[(ARROWS + 63) / 64] = {0};
        for (size_t word = 0; word < ARROWS / 64; word++)
            known[word] = UINT64_C(1) << zeno_random_below(&random, 64);
        zeno_player_id player = (zeno_player_id)zeno_random_below(&random, PLAYERS);

        uint32_t count = zeno_event_log_pick(&log, last_read, player, known);
        uint32_t matched = 0;
        for (zeno_event_number number = last_read + 1; number <= log.count; number++) {
            bool is_early = log.count - number >= LATEST;
            if (is_early && !is_needed(zeno_event_log_at(&log, number), player, known))
                continue;
            if (matched == count || log.picks[matched++] != number)
                cr_assert_fail("burst %d", burst);
            needed_early += is_early;
        }
        cr_assert_eq(matched, count);
    }
    cr_assert_gt(needed_early, 1000);
    zeno_tables_free(&tables);
}

TestOnBothNetworks(event_log, a_receiver_that_stops_acknowledging_queues_little_and_later_hears_all_about_itself)
{
    options.settings.timeout_seconds = 20.0f;
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 20), 0, 0);
    uint64_t heard_before = player->events[ZENO_CLIENT_EVENT_RESPAWN];
    rig_set_link(player, LINK(.loss_percent = 100));
    for (int i = 0; i < 200; i++) {
        cr_assert(zeno_match_command(rig->match,
                                     &(zeno_command){ZENO_COMMAND_RESPAWN, rig_id(player), .source = ZENO_NO_PLAYER}));
        rig_run(rig, 0.04);
    }
    uint32_t queued = zeno_transport_backlog_messages(rig->listener, 0, ZENO_CHANNEL_RELIABLE);
    cr_assert(queued > 32 && queued <= 32 + 8, "32 and then one a second, not %u", queued);

    rig_set_link(player, LINK(.latency_ms = 20));
    rig_run(rig, 3);
    cr_assert_eq(player->events[ZENO_CLIENT_EVENT_RESPAWN] - heard_before, 200);
    cr_assert_eq(zeno_client_get_statistics(player->client).resumes, 0);
    rig_destroy(rig);
}
