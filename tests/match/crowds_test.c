#include "match/networks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CROWD = 256,
    REMEMBERED_TICKS = 64,
};

static rig_player *connect_extra(rig *rig, zeno_link_conditions link)
{
    zeno_client_options options = zeno_client_default_options();
    options.predict = rig->player_count < 4;
    rig_player *player = rig_connect(rig, link, &options);
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);
    return player;
}

static rig *crowded_rig(rig_options options, zeno_link_conditions link)
{
    options.settings.max_players = CROWD;
    options.frame = 15100001;
    rig *rig = rig_create(&options);
    for (int i = 0; i < CROWD; i++)
        connect_extra(rig, link);
    rig_run(rig, 3);
    return rig;
}

TestOnBothNetworks(crowds, every_snapshot_and_input_reaches_the_wire_however_the_round_trip_swings)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 2), 0, 0);
    zeno_match_counters before = *zeno_match_count(rig->match);
    uint64_t ticks_before = player->client->ticks_played;
    for (int i = 0; i < 6; i++) {
        rig_set_link(player, LINK(.latency_ms = i % 2 == 0 ? 40 : 2));
        for (int second = 0; second < 10; second++) {
            zeno_client_fire(player->client, DIRECT, (zeno_xyz){9, 9, 9}, ZENO_CLIENT_NOBODY);
            rig_run(rig, 1);
        }
    }
    /* A drop in latency lets a datagram overtake another, three times here; and one may still be on its way. */
    const zeno_match_counters *after = zeno_match_count(rig->match);
    cr_assert_geq(zeno_client_get_statistics(player->client).snapshots + 4, after->snapshots_sent);
    cr_assert_geq(after->inputs_received - before.inputs_received + 2, player->client->ticks_played - ticks_before);
    rig_destroy(rig);
}

TestOnBothNetworks(crowds, nothing_is_lost_for_its_size_and_the_budget_counts_every_header)
{
    options.settings.snapshot_bytes = 1200;
    options.settings.rules.movement.speed = 0.2f;
    rig *rig = crowded_rig(options, LINK(.loss_percent = 5, .most_bytes = 1280));
    for (int i = 0; i < CROWD; i++)
        rig_place(&rig->players[i], i % 16 * 0.4, 0, (i - i % 16) * 0.025);
    rig_run(rig, 3);
    const rig_player *viewer = &rig->players[0];
    rig_set_link(&rig->players[0], LINK(.most_bytes = 1200));
    rig_run(rig, 0.5);
    zeno_client_statistics before = zeno_client_get_statistics(viewer->client);
    rig_run(rig, 2);
    zeno_client_statistics after = zeno_client_get_statistics(viewer->client);
    cr_assert_eq(after.snapshots_lost, before.snapshots_lost);
    cr_assert_geq(after.snapshots - before.snapshots, 59);
    cr_assert_eq(zeno_client_get_others(viewer->client, NULL, 0), CROWD - 1);
    for (int i = 1; i < CROWD; i++) {
        zeno_client_statistics other = zeno_client_get_statistics(rig->players[i].client);
        cr_assert_leq(other.snapshots_lost, other.snapshots / 7);
    }
    rig_destroy(rig);
}

/* What the server quantised on each recent tick, and whose it was. */
typedef struct ledger {
    zeno_record records[REMEMBERED_TICKS][CROWD];
    size_t holders[REMEMBERED_TICKS][CROWD];
    uint64_t checked;
} ledger;

static void keep_ledger(rig *rig)
{
    ledger *book = rig->context;
    size_t row = (size_t)rig->world->tick % REMEMBERED_TICKS;
    for (size_t id = 0; id < CROWD; id++) {
        book->records[row][id] = zeno_record_of((zeno_player_id)id, &rig->world->players[id]);
        book->holders[row][id] = rig->world->players[id].generation;
    }
}

static void check_against_ledger(rig_player *player)
{
    ledger *book = player->rig->context;
    const zeno_remotes *remotes = &player->client->view->remotes;
    for (uint32_t i = 0; i < remotes->count; i++) {
        const zeno_remote *remote = remotes->by_id[remotes->in_view[i]];
        const zeno_remote_sample *sample = zeno_remote_sample_back(remote, 0);
        if (sample->tick != player->client->snapshot_tick)
            continue;
        size_t row = (size_t)sample->tick % REMEMBERED_TICKS;
        const zeno_record *truth = &book->records[row][sample->record.id];
        uint8_t received[ZENO_MOST_RECORD_BYTES];
        uint8_t sent[ZENO_MOST_RECORD_BYTES];
        zeno_record_write(&sample->record, ZENO_MOST_POSITION_BITS, received);
        zeno_record_write(truth, ZENO_MOST_POSITION_BITS, sent);
        if (memcmp(received, sent, sizeof sent) != 0 ||
            remote->profile.generation != book->holders[row][sample->record.id])
            cr_assert_fail("player %u on tick %d", sample->record.id, (int)sample->tick);
        book->checked++;
    }
}

TestOnBothNetworks(crowds, at_the_size_limit_with_ids_reused_every_record_is_what_the_server_quantised)
{
    options.settings.snapshot_bytes = 300;
    options.settings.view_distance = 20.0f;
    options.settings.rules.movement.speed = 12.0f;
    zeno_link_conditions link = {.latency_ms = 60, .jitter_ms = 20, .loss_percent = 10};
    rig *rig = crowded_rig(options, link);
    ledger *book = calloc(1, sizeof *book);
    cr_assert_not_null(book);
    rig->context = book;
    rig->after_tick = keep_ledger;
    rig_run(rig, 0.5);
    for (size_t i = 0; i < 4; i++)
        rig->players[i].after_tick = check_against_ledger;

    for (size_t i = 0; i < 20; i++) {
        zeno_client_leave(rig->players[10 + 5 * i].client);
        rig_run(rig, 0.1);
        connect_extra(rig, link);
        rig_run(rig, 0.1);
    }
    rig_run(rig, 1.5);
    cr_assert_gt(book->checked, 10000);
    cr_assert_gt(zeno_match_count(rig->match)->events[ZENO_EVENT_RESPAWN], CROWD + 15);
    for (size_t i = 0; i < 4; i++) {
        zeno_client_statistics statistics = zeno_client_get_statistics(rig->players[i].client);
        assert_all_explained(&rig->players[i]);
        cr_assert_leq(statistics.bytes_received / statistics.snapshots, 300);
    }
    rig_destroy(rig);
    free(book);
}

typedef struct lag_watch {
    zeno_client_player last;
    double longest_step;
} lag_watch;

static void watch_walker(rig *rig)
{
    lag_watch *watch = rig->context;
    zeno_client_player now;
    cr_assert(rig_sees(&rig->players[0], &rig->players[1], &now));
    cr_assert_geq(now.drawn_tick, watch->last.drawn_tick - 1e-6);
    watch->longest_step = fmax(watch->longest_step, rig_distance(now.position, watch->last.position));
    watch->last = now;
}

static double seconds_behind(const rig *rig)
{
    return ((double)rig->world->tick - ((const lag_watch *)rig->context)->last.drawn_tick) / 60.0;
}

/* The walker passes the viewer at 5 m/s, and is among its nearest dozen for the 0.8 s that it is within 2 m. */
Test(crowds, one_who_comes_near_is_drawn_promptly_before_they_arrive_and_goes_back_to_long_turns_without_a_leap)
{
    rig_options options = rig_default_options();
    options.settings.snapshot_bytes = 250;
    rig *rig = crowded_rig(options, LINK(0));
    for (int i = 0; i < CROWD; i++) {
        rig->players[i].has_brain = false;
        rig_walk(&rig->players[i], 0, 0);
        rig_place(&rig->players[i], i == 1 ? -12 : 0, 0, i < 2 ? 0 : i < 20 ? 2 : 8);
    }
    rig_run(rig, 10);
    lag_watch watch = {0};
    rig->context = &watch;
    rig->after_frame = watch_walker;
    rig_walk(&rig->players[1], 1, 0);
    rig_run(rig, 0.1);
    cr_assert_gt(seconds_behind(rig), 0.6);
    watch.longest_step = 0.0;
    rig_run(rig, 1.8);
    cr_assert_lt(seconds_behind(rig), 0.1);
    cr_assert_leq(watch.longest_step, 0.7, "a glide is 60 cm in a frame: %f", watch.longest_step);

    watch.longest_step = 0.0;
    rig_run(rig, 1);
    cr_assert_lt(seconds_behind(rig), 0.1);
    cr_assert_leq(watch.longest_step, 0.1, "a frame is 7.6 cm: %f", watch.longest_step);

    rig_run(rig, 5);
    cr_assert_gt(seconds_behind(rig), 0.6);
    cr_assert_leq(watch.longest_step, 0.2, "%f", watch.longest_step);
    rig_destroy(rig);
}
