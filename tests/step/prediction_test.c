/* Buttons, actions, capsules and touches, between a client and the server. */
#include "step/trial.h"

#include <string.h>

enum {
    TAP = 1 << 9,
    CROUCH = 1 << 1,
    HEAVY = 1 << 2,
    PAD = 7,
};

static void runner(zeno_step_player *p)
{
    if (p->pressed & TAP) {
        p->vars[0]++;
        p->actions = 1;
    }
    if (p->held & CROUCH)
        p->rules.height = 1;
    if (p->held & HEAVY)
        p->rules.radius = 0.45f;
    for (size_t i = 0; i < p->touching_count; i++)
        if (p->touching[i].kind == PAD)
            p->launch = p->touching[i].vector;
}

static const zeno_box LOW_ROOF = {.center = {0, 1.7, 6}, .size = {8, 1, 4}};

static void open_course(void)
{
    trial_open(step_of(runner), &LOW_ROOF, 1);
}

TestSuite(prediction, .init = open_course, .fini = trial_close);

static zeno_tick heard_on;

static void note_action(rig_player *player)
{
    if (trial_take_actions(player, 0) == 1)
        heard_on = player->client->prediction.tick;
}

Test(prediction, an_action_is_heard_on_the_tick_of_the_press_here_and_on_the_server)
{
    rig_player *player = trial_join(POOR_LINK);
    player->after_tick = note_action;
    zeno_tick pressed_before = player->client->prediction.tick + 1;
    trial_tap(player, TAP);
    rig_run(trial.rig, 1);
    cr_assert(heard_on == pressed_before && trial.action_tick == pressed_before && rig_all_corrections(player) == 0);
}

Test(prediction, every_tap_acts_once_and_is_heard_once_though_many_come_late)
{
    rig_player *player = trial_join(POOR_LINK);
    uint32_t heard = 0;
    for (int tap = 0; tap < 100; tap++) {
        rig_set_link(player, LINK(.latency_ms = 150, .loss_percent = tap % 3 == 0 ? 100 : 5));
        trial_tap(player, TAP);
        rig_run(trial.rig, 0.04 * (1 + tap % 4));
        rig_set_link(player, POOR_LINK);
        rig_run(trial.rig, 0.03 * (tap % 7));
        heard += trial_take_actions(player, 0);
    }
    rig_run(trial.rig, 2);
    cr_assert_gt(rig_corrections(player, ZENO_CORRECTION_LATE_INPUT), 0);
    cr_assert(trial_body(player)->vars[0] == 100 && trial.actions[0] == 100);
    cr_assert_eq(heard + trial_take_actions(player, 0), 100);
    assert_all_explained(player);
}

Test(prediction, a_tap_during_a_freeze_acts_when_it_ends)
{
    rig_player *player = trial_join(POOR_LINK);
    zeno_client_cast(player->client, FREEZE);
    rig_run(trial.rig, 1);
    trial_tap(player, TAP);
    rig_run(trial.rig, 0.5);
    cr_assert_eq(trial.actions[0], 0);
    rig_run(trial.rig, 2);
    cr_assert(trial.actions[0] == 1 && trial_take_actions(player, 0) == 1);
}

Test(prediction, a_capsule_grows_only_where_it_fits)
{
    rig_player *player = trial_join(POOR_LINK);
    zeno_client_set_buttons(player->client, CROUCH);
    rig_walk(player, 0, 1);
    rig_run(trial.rig, 1.2);
    zeno_client_set_buttons(player->client, 0);
    rig_walk(player, 0, 0);
    rig_run(trial.rig, 1);
    cr_assert_float_eq(trial_body(player)->character.position.z, 6, 0.2);
    cr_assert(trial_body(player)->height == 1 && trial_body(player)->character.position.y < 0.01);

    rig_walk(player, 0, 1);
    rig_run(trial.rig, 1);
    rig_walk(player, 0, -1);
    rig_run(trial.rig, 2);
    cr_assert_float_eq(trial_body(player)->character.position.z, 8.2, 0.01, "upright, the roof is a wall");

    rig_walk(player, 0, 0);
    zeno_client_set_buttons(player->client, HEAVY);
    rig_run(trial.rig, 1);
    cr_assert_float_eq(trial_body(player)->character.position.z, 8.45, 0.01, "a wider capsule makes room");
    cr_assert(trial_body(player)->radius == 0.45f && rig_all_corrections(player) == 0);
}

static zeno_entity pad_at(double x)
{
    zeno_entity pad = zeno_entity_default();
    pad.kind = PAD;
    pad.predicted = true;
    pad.position.x = x;
    pad.vector = (zeno_vec3){3, 9, 0};
    return pad;
}

Test(prediction, a_pad_launches_with_no_correction)
{
    zeno_entity pad = pad_at(3);
    trial.game->add_entity(trial.game, &pad);
    rig_player *player = trial_join(POOR_LINK);
    rig_walk(player, 1, 0);
    rig_run(trial.rig, 1.5);
    cr_assert_gt(trial_body(player)->character.position.y, 3);
    cr_assert_float_eq(trial_body(player)->character.velocity.x, 5 + 3, 1e-4);
    cr_assert_eq(rig_all_corrections(player), 0);
}

Test(prediction, a_change_announced_ahead_corrects_nobody_and_one_made_at_once_has_its_cause)
{
    rig_player *player = trial_join(POOR_LINK);
    zeno_entity pad = pad_at(0);
    pad.vector.x = 0;
    pad.disabled = true;
    pad.id = trial.game->add_entity(trial.game, &pad);
    pad.disabled = false;
    trial.game->change_entity(trial.game, &pad, 0.5);
    rig_run(trial.rig, 1.2);
    cr_assert(trial_body(player)->character.position.y > 3 && rig_all_corrections(player) == 0);

    trial.game->remove_entity(trial.game, pad.id);
    rig_run(trial.rig, 3);
    cr_assert(trial_body(player)->character.grounded && rig_all_corrections(player) == 0);
    trial.game->add_entity(trial.game, &pad);
    rig_run(trial.rig, 1);
    cr_assert_gt(trial_body(player)->character.position.y, 3);
    cr_assert(trial_corrections(player).entity > 0 && trial_corrections(player).entity == rig_all_corrections(player));
    cr_assert_eq(rig_corrections(player, ZENO_CORRECTION_CONTACT), rig_all_corrections(player));
}

Test(prediction, entities_that_come_and_go_under_a_player_leave_nothing_unexplained)
{
    rig_player *player = trial_join(LINK(.latency_ms = 200, .jitter_ms = 40, .loss_percent = 15));
    zeno_random dice = {3};
    uint32_t ids[12] = {0};
    for (int round = 0; round < 300; round++) {
        uint32_t *id = &ids[zeno_random_below(&dice, 12)];
        zeno_entity pad = pad_at(trial_body(player)->character.position.x);
        pad.extent.x = 9;
        pad.vector = (zeno_vec3){zeno_random_between(&dice, -2, 2), 0, 0};
        pad.id = *id;
        if (*id == ZENO_NO_ENTITY)
            *id = trial.game->add_entity(trial.game, &pad);
        else if (zeno_random_chance(&dice, 0.3) && trial.game->remove_entity(trial.game, *id))
            *id = ZENO_NO_ENTITY;
        else
            trial.game->change_entity(trial.game, &pad, zeno_random_chance(&dice, 0.5) ? 0 : 0.2);
        rig_run(trial.rig, 0.07);
    }
    assert_all_explained(player);
    cr_assert_gt(trial_corrections(player).entity, 10);
}

static rig_player *connect_with(const zeno_step *step, bool predicts, bool spectates)
{
    zeno_client_options options = zeno_client_default_options();
    options.predict = predicts;
    options.spectate = spectates;
    trial.rig->client_step = step;
    rig_player *player = rig_connect(trial.rig, LINK(.latency_ms = 20), &options);
    rig_run(trial.rig, 1);
    return player;
}

Test(prediction, a_wrong_or_missing_step_is_refused_with_both_identities)
{
    zeno_step other = *trial.rig->options.step;
    other.source_hash = "2";
    zeno_client_status status = zeno_client_get_status(connect_with(&other, true, false)->client);
    cr_assert_eq(status.end, ZENO_CLIENT_END_REFUSED);
    cr_assert(
        strstr(status.reason, "the server has the step \"trial\" (1), and the client has the step \"trial\" (2)"));
    status = zeno_client_get_status(connect_with(NULL, true, false)->client);
    cr_assert(strstr(status.reason, "\"trial\" (1), and the client has no step"), "%s", status.reason);
    cr_assert_eq(rig_state(connect_with(NULL, false, false)), ZENO_CLIENT_PLAYING);
    cr_assert_eq(rig_state(connect_with(NULL, true, true)), ZENO_CLIENT_PLAYING);
}
