/* What a client learns of other players in a studio's game: capsules, shown vars, fields and actions. */
#include "entities/stage.h"

static zeno_client_player_details details_of(const rig_player *viewer, uint32_t id)
{
    zeno_client_player_details details = {.size = sizeof details};
    cr_assert(zeno_client_get_details(viewer->client, id, &details));
    return details;
}

static void tap(rig_player *player, uint32_t button)
{
    zeno_client_set_buttons(player->client, button);
    zeno_client_set_buttons(player->client, 0);
}

Test(details, are_predicted_for_oneself_and_shown_in_part_to_others_with_or_without_the_step)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    rig_player *viewers[] = {rig_join(rig, POOR_LINK), stage_spectate(rig, POOR_LINK)};
    rig_run(rig, 1);
    const zeno_movement_rules *rules = &rig->world->rules.movement;
    cr_assert_eq(details_of(viewers[0], rig_id(player)).height, rules->height);

    zeno_client_set_buttons(player->client, CROUCH | WAVE);
    rig_run(rig, 0.04);
    zeno_client_player_details own = details_of(player, rig_id(player));
    cr_assert(own.height == CROUCHED_HEIGHT && own.vars[SECRET_VAR] == 99 && own.known_vars == 0xFFFF);
    cr_assert(own.allowed_arrows & 1 && own.allowed_skills & 1);
    rig_run(rig, 1);
    for (size_t i = 0; i < 2; i++) {
        zeno_client_player_details seen = details_of(viewers[i], rig_id(player));
        cr_assert(seen.height == CROUCHED_HEIGHT && seen.radius == rules->radius);
        cr_assert(seen.vars[WAVES_VAR] == 1 && seen.vars[SECRET_VAR] == 0);
        cr_assert_eq(seen.known_vars, 1 << WAVES_VAR | 1 << CLOCK_VAR);
        cr_assert_not(zeno_client_get_details(viewers[i]->client, 77, &seen));
    }
    rig_destroy(rig);
}

Test(details, a_client_that_does_not_predict_has_its_own_from_the_server)
{
    rig *rig = stage_open();
    zeno_client_options options = zeno_client_default_options();
    options.predict = false;
    rig->client_step = NULL;
    rig_player *player = rig_connect(rig, CLEAR_LINK, &options);
    rig_run(rig, 1);
    zeno_client_set_buttons(player->client, CROUCH | WAVE);
    rig_run(rig, 0.5);
    zeno_client_player_details own = details_of(player, rig_id(player));
    cr_assert(own.height == CROUCHED_HEIGHT && own.vars[WAVES_VAR] == 1 && own.vars[SECRET_VAR] == 0);
    rig_destroy(rig);
}

Test(details, a_homing_arrow_is_drawn_to_a_crouching_players_own_chest)
{
    rig *rig = stage_open();
    rig_player *shooter = rig_join(rig, CLEAR_LINK);
    rig_player *target = rig_join(rig, CLEAR_LINK);
    rig_place(target, 12, 0, 0);
    zeno_client_set_buttons(target->client, CROUCH);
    rig_run(rig, 1);
    zeno_client_fire(shooter->client, HOMING, (zeno_xyz){0}, rig_id(target));
    rig_run(rig, 0.3);
    double chest = zeno_body_chest(&rig_on_server(target)->body, &rig->world->rules.movement).y;
    for (size_t i = 0; i < 2; i++) {
        zeno_client_arrow arrow;
        cr_assert_eq(zeno_client_get_arrows(rig->players[i].client, &arrow, 1), 1);
        cr_assert_float_eq(arrow.curve[2].y, chest, 0.02);
    }
    rig_destroy(rig);
}

enum {
    BOTS = 40
};

static void shout(void *state, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    (void)state, (void)game, (void)player;
    *input = (zeno_game_input){.buttons = SHOUT};
}

/* Twenty-five are near the origin, and the rest are far. */
static rig *open_with_shouting_bots(void)
{
    rig_options options = stage_options();
    options.settings.bots = BOTS;
    options.settings.max_players = 64;
    stage.mode.bot = shout;
    rig *rig = rig_create(&options);
    rig_run(rig, 0.1);
    for (uint32_t id = 0; id < BOTS; id++)
        stage.game->teleport(stage.game, id,
                             (zeno_game_xyz){2 + id % 5 * 2, 0, (id - id % 5) * 0.4 + (id < 25 ? 0 : 20)},
                             (zeno_game_xyz){0});
    return rig;
}

Test(details, vars_that_change_on_every_tick_in_a_crowd_leave_nobody_out)
{
    rig *rig = open_with_shouting_bots();
    for (uint32_t id = 0; id < BOTS; id++)
        stage.game->set_var(stage.game, id, CLOCK_VAR, 1);
    rig_player *player = rig_join(rig, CLEAR_LINK);
    rig_place(player, 0, 0, 0);
    rig_run(rig, 4);
    for (uint32_t id = 0; id < BOTS; id++)
        cr_assert_geq(details_of(player, id).vars[CLOCK_VAR], rig->world->players[id].body.vars[CLOCK_VAR] - 60,
                      "player %u", id);
    rig_destroy(rig);
}

/* The subject's three fields are 1, 2 and 4, for everybody, the team and themselves. */
static int32_t fields_seen(const rig_player *viewer, const rig_player *subject)
{
    zeno_client_player seen = rig_self(viewer).player;
    cr_assert(viewer == subject || rig_sees(viewer, subject, &seen));
    return seen.fields[0] + seen.fields[1] + seen.fields[2];
}

static void set_team(const rig_player *player, uint32_t team, double then_seconds)
{
    stage.game->set_team(stage.game, rig_id(player), team);
    rig_run(player->rig, then_seconds);
}

static void give_fields(const rig_player *subject)
{
    for (uint32_t i = 0; i < 3; i++) {
        stage.game->set_field_audience(stage.game, rig_id(subject), i, (zeno_game_audience)i);
        stage.game->set_field(stage.game, rig_id(subject), i, 1 << i);
    }
}

Test(audiences, a_field_reads_as_zero_outside_its_audience_as_teams_change)
{
    rig *rig = stage_open();
    rig_player *subject = rig_join(rig, POOR_LINK);
    rig_player *other = rig_join(rig, POOR_LINK);
    rig_player *spectator = stage_spectate(rig, POOR_LINK);
    zeno_client_set_viewpoint(spectator->client, (zeno_xyz){0}, rig_id(subject));
    give_fields(subject);
    rig_run(rig, 1);
    cr_assert_eq(fields_seen(subject, subject), 7);
    cr_assert_eq(fields_seen(other, subject), 1, "team 0 is no team");

    set_team(subject, 5, 1);
    cr_assert_eq(fields_seen(other, subject), 1);
    set_team(other, 5, 1);
    cr_assert_eq(fields_seen(other, subject), 3);
    cr_assert_eq(fields_seen(spectator, subject), 1);
    for (int ticks = 1; ticks < 20; ticks++) {
        set_team(other, 6, ticks / 60.0);
        set_team(other, 5, 1);
        cr_assert_eq(fields_seen(other, subject), 3, "after %d ticks away", ticks);
    }
    set_team(other, 6, 1);
    cr_assert_eq(fields_seen(other, subject), 1);
    set_team(subject, 6, 1);
    cr_assert_eq(fields_seen(other, subject), 3);
    set_team(subject, 7, 1);
    cr_assert_eq(fields_seen(other, subject), 1);
    stage.game->set_field_audience(stage.game, rig_id(subject), 2, ZENO_GAME_ALL);
    rig_run(rig, 1);
    cr_assert_eq(fields_seen(other, subject), 5);
    rig_destroy(rig);
}

static uint32_t profiles_received[2];

static void change_hidden_fields(void)
{
    stage.game->set_field(stage.game, 0, 1, (int32_t)stage.game->get_info(stage.game).tick);
    stage.game->set_field(stage.game, 0, 2, (int32_t)stage.game->get_info(stage.game).tick);
}

static void count_profiles(rig *rig)
{
    for (size_t i = 0; i < 2; i++)
        profiles_received[i] += rig->players[i].client->snapshots[rig->players[i].client->newest].profile_count;
}

Test(audiences, an_outsider_is_sent_nothing_when_a_hidden_field_changes)
{
    rig *rig = stage_open();
    give_fields(rig_join(rig, CLEAR_LINK));
    rig_join(rig, CLEAR_LINK);
    rig_run(rig, 1);
    stage.on_tick = change_hidden_fields;
    rig->after_frame = count_profiles;
    rig_run(rig, 1);
    cr_assert_gt(profiles_received[0], 0);
    cr_assert_eq(profiles_received[1], 0);
    rig_destroy(rig);
}

Test(audiences, a_spectator_is_not_told_the_fields_of_its_slots_last_player)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    give_fields(player);
    rig_run(rig, 0.5);
    zeno_client_leave(player->client);
    rig_run(rig, 0.5);
    rig_player *spectator = stage_spectate(rig, CLEAR_LINK);
    rig_run(rig, 0.5);
    cr_assert_eq(rig_id(spectator), rig_id(player));
    cr_assert_leq(fields_seen(spectator, spectator), 1);
    rig_destroy(rig);
}

static uint32_t count_actions(const rig_player *listener, zeno_game_event *latest)
{
    uint32_t count = 0;
    for (latest->size = sizeof *latest; zeno_client_next_game_event(listener->client, latest);)
        count += latest->type == ZENO_GAME_EVENT_ACTION;
    return count;
}

Test(actions, are_heard_once_by_the_player_and_by_each_client_in_view)
{
    rig *rig = stage_open();
    rig_player *actor = rig_join(rig, CLEAR_LINK);
    rig_player *listeners[] = {rig_join(rig, POOR_LINK), rig_join(rig, POOR_LINK), stage_spectate(rig, POOR_LINK)};
    rig_player *far = rig_join(rig, POOR_LINK);
    rig_place(listeners[1], 40, 0, 0);
    rig_place(far, 150, 0, 0);
    zeno_client_set_controls(actor->client, &(zeno_client_controls){.yaw_degrees = 90});
    rig_run(rig, 1);
    for (int i = 0; i < 50; i++) {
        tap(actor, WAVE);
        rig_run(rig, 0.07);
    }
    rig_run(rig, 2);
    zeno_game_event own;
    cr_assert_eq(count_actions(actor, &own), 50);
    for (size_t i = 0; i < 3; i++) {
        zeno_game_event heard;
        cr_assert_eq(count_actions(listeners[i], &heard), 50);
        cr_assert(heard.player == rig_id(actor) && heard.action == WAVE_ACTION && heard.tick == own.tick);
        cr_assert_lt(rig_distance(heard.position, own.position), 1e-4);
        cr_assert_lt(rig_distance(heard.direction, (zeno_xyz){-1, 0, 0}), 1e-4);
    }
    cr_assert_eq(count_actions(far, &own), 0);
    rig_destroy(rig);
}

Test(actions, a_flood_keeps_to_the_budget_and_pushes_out_no_other_event)
{
    rig *rig = open_with_shouting_bots();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    rig_place(player, 0, 0, 0);
    rig_run(rig, 1);
    uint64_t before = zeno_client_get_statistics(player->client).bytes_received;
    for (uint32_t id = 0; id < 10; id++) {
        stage.game->kill(stage.game, id, ZENO_GAME_NOBODY);
        rig_run(rig, 0.1);
    }
    const zeno_settings *settings = &rig->options.settings;
    cr_assert_leq(zeno_client_get_statistics(player->client).bytes_received - before,
                  settings->snapshot_bytes * settings->snapshot_rate);
    cr_assert_eq(player->events[ZENO_CLIENT_EVENT_DEATH], 10);
    zeno_game_event latest;
    cr_assert_gt(count_actions(player, &latest), 100);
    cr_assert_lt(latest.player, 25, "the near ones come first");
    rig_destroy(rig);
}

Test(cooldowns, that_the_server_restores_are_shown_and_run_out_on_time)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    zeno_command command = {ZENO_COMMAND_ARROW_COOLDOWN, rig_id(player), ZENO_NO_PLAYER, 300, .index = HOMING};
    zeno_match_command(rig->match, &command);
    command = (zeno_command){ZENO_COMMAND_SKILL_COOLDOWN, rig_id(player), ZENO_NO_PLAYER, 600, .index = STOP};
    zeno_match_command(rig->match, &command);
    zeno_tick start = rig->world->tick + 1;
    rig_run(rig, 2);
    double passed = (double)(rig_self(player).tick + 1 - start) / 60.0;
    zeno_client_ability ability;
    cr_assert(zeno_client_get_arrow_kind(player->client, HOMING, &ability));
    cr_assert_float_eq(ability.seconds_until_ready, 5.0 - passed, 0.001);
    cr_assert(zeno_client_get_skill(player->client, STOP, &ability));
    cr_assert_float_eq(ability.seconds_until_ready, 10.0 - passed, 0.001);
    cr_assert(zeno_client_get_arrow_kind(player->client, LOB, &ability));
    cr_assert_eq(ability.seconds_until_ready, 0);
    rig_destroy(rig);
}

static zeno_rejection admit_as_ada(void *context, const zeno_join_request *request, zeno_grant *grant, zeno_error *why)
{
    (void)context, (void)request, (void)why;
    *grant = (zeno_grant){.identity = "ada"};
    return ZENO_REJECTION_NONE;
}

Test(cooldowns, are_shown_to_one_who_leaves_and_returns)
{
    rig_options options = stage_options();
    options.authorizer.inspect = admit_as_ada;
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, CLEAR_LINK);
    zeno_match_command(
        rig->match, &(zeno_command){ZENO_COMMAND_SKILL_COOLDOWN, rig_id(player), ZENO_NO_PLAYER, 600, .index = SLOW});
    rig_run(rig, 0.5);
    zeno_client_leave(player->client);
    rig_run(rig, 0.5);
    player = rig_join(rig, CLEAR_LINK);
    rig_run(rig, 0.5);
    zeno_tick ready = rig_on_server(player)->skills_ready[SLOW];
    cr_assert_gt(ready, rig_self(player).tick + 60);
    zeno_client_ability ability;
    cr_assert(zeno_client_get_skill(player->client, SLOW, &ability));
    cr_assert_float_eq(ability.seconds_until_ready, (double)(ready - rig_self(player).tick - 1) / 60.0, 0.001);
    rig_destroy(rig);
}
