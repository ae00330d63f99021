#include "match/networks.h"

#include "base/random.h"
#include "match/replication/receiver.h"

enum {
    PLAYERS = 200
};

Test(profiles, a_player_stays_known_exactly_until_they_change_unless_the_reader_fell_behind)
{
    static zeno_profile_changes changes;
    zeno_known_profiles known = {0};
    zeno_random random = {3};
    for (int visit = 0; visit < 2000; visit++) {
        bool changed[PLAYERS] = {false};
        uint32_t rounds = 1 + zeno_random_below(&random, ZENO_PROFILE_ROUNDS + 3);
        for (uint32_t round = 0; round < rounds; round++) {
            if (round > 0)
                zeno_profile_changes_end_round(&changes);
            zeno_player_id id = (zeno_player_id)zeno_random_below(&random, PLAYERS);
            zeno_profile_changes_note(&changes, id);
            changed[id] = true;
        }
        zeno_profile_changes_invalidate(&changes, PLAYERS, &known);
        zeno_profile_changes_end_round(&changes);
        for (uint32_t id = 0; id < PLAYERS; id++) {
            bool stays = visit > 0 && !changed[id] && rounds <= ZENO_PROFILE_ROUNDS;
            if (zeno_bit_set_has(known.players.words, id) != stays)
                cr_assert_fail("player %u on visit %d, after %u rounds", id, visit, rounds);
            zeno_bit_set_put(known.players.words, id, true);
        }
    }
}

static void assert_health_follows(rig_options options, uint32_t tick_rate, uint32_t snapshot_rate)
{
    options.settings.rules.tick_rate = tick_rate;
    options.settings.snapshot_rate = snapshot_rate;
    rig *rig = rig_create(&options);
    rig_player *viewer = join_at(rig, LINK(.latency_ms = 60, .loss_percent = 10), 0, 0);
    rig_player *other = join_at(rig, LINK(0), 3, 0);
    for (int32_t health = 99; health > 90; health--) {
        cr_assert(zeno_match_command(rig->match,
                                     &(zeno_command){ZENO_COMMAND_DAMAGE, rig_id(other), ZENO_NO_PLAYER, .number = 1}));
        rig_run(rig, 1.013);
        zeno_client_player seen;
        cr_assert(rig_sees(viewer, other, &seen));
        cr_assert_eq(seen.health, health);
        cr_assert_eq(rig_self(other).player.health, health);
    }
    rig_destroy(rig);
}

TestOnBothNetworks(profiles, each_change_reaches_a_client_that_had_the_last_however_rare_its_snapshots)
{
    assert_health_follows(options, 60, 30);
    assert_health_follows(options, 240, 10);
}
