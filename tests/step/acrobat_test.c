#include "step/acrobat.h"
#include "step/trial.h"

static const zeno_box WALLS[] = {
    {.center = {0, 15, -20.5}, .size = {60, 30, 1}},
    {.center = {3.5, 15, 0}, .size = {1, 30, 8}},
};

static void open_yard(void)
{
    trial_open(&ACROBAT, WALLS, 2);
}

TestSuite(acrobat, .init = open_yard, .fini = trial_close);

Test(acrobat, the_jetpack_lifts_until_its_fuel_is_gone_and_bars_arrows_meanwhile)
{
    rig_player *player = trial_join(POOR_LINK);
    zeno_client_set_buttons(player->client, JETPACK);
    rig_run(trial.rig, 0.5);
    zeno_client_fire(player->client, LOB, (zeno_xyz){-9, 0, 0}, ZENO_CLIENT_NOBODY);
    rig_run(trial.rig, 0.5);
    /* A second at 20 m/s^2 against gravity. */
    cr_assert_float_eq(trial_predicted(player)->character.position.y, (20 - 9.81) / 2, 0.35);
    rig_run(trial.rig, 2);
    cr_assert_lt(trial_predicted(player)->character.velocity.y, 0);
    cr_assert(player->events[ZENO_CLIENT_EVENT_SHOT_REFUSED] == 1 &&
              server_events(trial.rig, ZENO_EVENT_ARROW_FIRED) == 0);

    zeno_client_set_buttons(player->client, 0);
    rig_run(trial.rig, 3);
    cr_assert(trial_body(player)->character.grounded && trial_body(player)->vars[FUEL_BURNT] == 0);
    cr_assert_eq(rig_all_corrections(player), 0);
}

Test(acrobat, a_wall_jump_carries_the_player_away_against_their_own_steering)
{
    rig_player *player = trial_join(POOR_LINK);
    rig_walk(player, 1, 0);
    rig_run(trial.rig, 1);
    rig_jump(player);
    rig_run(trial.rig, 0.3);
    rig_jump(player);
    rig_run(trial.rig, 0.5);
    const zeno_character *character = &trial_predicted(player)->character;
    cr_assert_float_eq(character->velocity.x, 5 - 7, 1e-4);
    cr_assert_gt(character->position.y, 2);
    rig_run(trial.rig, 2);
    cr_assert(trial_take_actions(player, WALL_JUMPED) == 1 && trial.actions[WALL_JUMPED] == 1);
    cr_assert(trial_body(player)->character.carried_x == 0 && rig_all_corrections(player) == 0);
}

Test(acrobat, the_hook_draws_the_player_to_where_they_looked)
{
    rig_player *player = trial_join(POOR_LINK);
    zeno_client_set_controls(player->client, &(zeno_client_controls){.pitch_degrees = 45});
    zeno_client_set_buttons(player->client, HOOK);
    double highest = 0;
    for (int i = 0; i < 40; i++) {
        rig_run(trial.rig, 0.1);
        highest = fmax(highest, trial_body(player)->character.position.y);
    }
    cr_assert_float_eq(trial_body(player)->vars[ANCHOR_Y], 20850, 100);
    cr_assert_gt(highest, 17);
    cr_assert(trial_take_actions(player, HOOK_THROWN) == 1 && rig_all_corrections(player) == 0);
}

static zeno_random dice = {7};

static void mash(rig_player *player)
{
    if (zeno_random_chance(&dice, 0.1))
        zeno_client_set_buttons(player->client, (uint32_t)zeno_random_next(&dice));
}

Test(acrobat, brawling_acrobats_on_bad_links_have_a_cause_for_every_correction)
{
    for (int i = 0; i < 6; i++) {
        rig_player *player =
            rig_join(trial.rig, LINK(.latency_ms = 60.0 * i, .jitter_ms = 12.0 * i, .loss_percent = 5.0 * i));
        rig_give_brain(player, ZENO_BEHAVIOR_BRAWL);
        player->before_tick = mash;
    }
    for (int second = 0; second < 40; second++) {
        rig_player *stalled = &trial.rig->players[second % 6];
        stalled->stalled_until = trial.rig->now + (second % 5) * 170 * ZENO_MILLISECOND;
        trial.game->set_var(trial.game, rig_id(&trial.rig->players[second % 3]), FUEL_BURNT, second * 1000);
        rig_run(trial.rig, 1);
    }
    uint64_t late = 0;
    uint64_t vars = 0;
    for (int i = 0; i < 6; i++) {
        assert_all_explained(&trial.rig->players[i]);
        late += rig_corrections(&trial.rig->players[i], ZENO_CORRECTION_LATE_INPUT);
        vars += trial_corrections(&trial.rig->players[i]).var;
    }
    cr_assert(late > 0 && vars > 0 && trial.actions[HOOK_THROWN] > 50);
}
