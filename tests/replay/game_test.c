#include "base/random.h"
#include "map/map_file.h"
#include "replay/fixture.h"
#include "replay/sample_game.h"

TestSuite(game, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static fixture *start_game(const zeno_mode *mode, uint32_t bots)
{
    zeno_error error;
    scratch_write("map.json", SAMPLE_MAP);
    rig_options options = fixture_with_bots(bots);
    options.mode = mode;
    options.step = zeno_step_entry();
    options.map = zeno_map_load("map.json", &error);
    cr_assert_not_null(options.map, "%s", error.message);
    return fixture_start(options);
}

static double distance(zeno_vec3 a, zeno_vec3 b)
{
    return rig_distance((zeno_xyz){a.x, a.y, a.z}, (zeno_xyz){b.x, b.y, b.z});
}

static bool is_same_entity(const zeno_entity *shown, const zeno_entity *real)
{
    return shown->id == real->id && shown->kind == real->kind && shown->shape == real->shape &&
           shown->carrier == real->carrier && distance(shown->position, real->position) < 0.003 &&
           distance(shown->extent, real->extent) < 0.001 && distance(shown->vector, real->vector) < 0.001 &&
           fabs(remainder(shown->yaw_degrees - real->yaw_degrees, 360)) < 0.06 &&
           memcmp(shown->fields, real->fields, sizeof real->fields) == 0 && shown->predicted == real->predicted &&
           shown->seen_by_all == real->seen_by_all && shown->marker == real->marker && shown->color == real->color &&
           strcmp(shown->name, real->name) == 0 && strcmp(shown->label, real->label) == 0;
}

static void expect_world(const zeno_replay *replay, const zeno_world *world)
{
    static zeno_entity shown[ZENO_MOST_ENTITIES];
    shown[0].size = sizeof shown[0];
    size_t count = zeno_replay_get_entities(replay, shown, ZENO_MOST_ENTITIES);
    size_t seen = 0;
    for (uint32_t index = 0; index < world->entities->limit; index++) {
        const zeno_entity_slot *slot = &world->entities->slots[index];
        zeno_entity real = zeno_world_entity(world, &slot->state);
        if (slot->present && !real.disabled && !is_same_entity(&shown[seen++], &real))
            cr_assert_fail("entity %u differs on tick %ld", index, (long)world->tick);
    }
    cr_assert_eq(count, seen);
    for (uint32_t i = 0; i < world->present_count; i++) {
        const zeno_body *body = &world->players[world->present[i]].body;
        zeno_capsule_shape capsule = zeno_body_capsule(body, &world->rules.movement);
        zeno_client_player_details details = {.size = sizeof details};
        if (!zeno_replay_get_details(replay, world->present[i], &details) ||
            fabsf(details.radius - capsule.radius) + fabsf(details.height - capsule.height) > 0.001f ||
            memcmp(details.vars, body->vars, sizeof body->vars) != 0 || details.allowed_skills != ~body->blocked_skills)
            cr_assert_fail("player %u differs on tick %ld", world->present[i], (long)world->tick);
    }
}

/* One replay plays on, and the other comes to the same tick from a random one. */
static void compare_with_replays(void *context, const zeno_world *world)
{
    static zeno_random random = {3};
    zeno_replay **replays = context;
    if (world->tick % 2 != 0)
        return;
    zeno_replay_advance(replays[0], ((double)world->tick - zeno_replay_get_status(replays[0]).tick) / 60);
    expect_world(replays[0], world);
    if (world->tick % 22 != 0 && world->tick % 30 != 0)
        return;
    zeno_replay_seek(replays[1], zeno_random_between(&random, 0, 20));
    zeno_replay_seek(replays[1], (double)world->tick / 60);
    expect_world(replays[1], world);
    cr_assert_not(zeno_replay_next_game_event(replays[1], &(zeno_game_event){.size = sizeof(zeno_game_event)}));
}

static void expect_same_game(fixture *set)
{
    fixture_expect_same_match(set);
    zeno_replay *replays[] = {fixture_open(RECORDING), fixture_open(RECORDING)};
    cr_expect_gt(zeno_verify_recording(fopen(RECORDING, "rb"), set->step, compare_with_replays, replays).ticks, 0);
    for (size_t i = 0; i < 2; i++) {
        cr_expect_str_empty(zeno_replay_get_status(replays[i]).problem);
        zeno_replay_close(replays[i]);
    }
}

Test(game, a_match_with_a_step_and_entities_verifies_and_is_shown_through_every_change)
{
    fixture *set = start_game(&SAMPLE_MODE, 6);
    rig_run(set->rig, 1);
    zeno_error error;
    zeno_rules rules = set->rig->world->rules;
    rules.parameters[0] = 9;
    cr_assert(zeno_match_change_rules(set->rig->match, &rules, &error), "%s", error.message);
    fixture_play_eventful_match(set);
    cr_expect_eq(set->rig->world->rules.parameters[0], 9);
    cr_expect_neq(set->rig->world->players[0].body.vars[SAMPLE_VAR_SUM], 0);
    fixture_finish(set);
    expect_same_game(set);

    zeno_replay *replay = fixture_open(RECORDING);
    zeno_replay_seek(replay, 60);
    cr_expect_str_empty(zeno_replay_get_match_text(replay), "a status outlived its map");
    zeno_replay_close(replay);
}

Test(game, a_carrier_who_leaves_after_a_hit_or_is_kicked_between_ticks_drops_the_flag)
{
    fixture *set = start_game(&SAMPLE_MODE, 1);
    const zeno_entity_state *flag = &set->rig->world->entities->slots[1].state;
    for (int is_kicked = 0; is_kicked < 2; is_kicked++) {
        rig_player *carrier = rig_join(set->rig, (zeno_link_conditions){0});
        cr_assert_eq(flag->carrier, rig_id(carrier));
        zeno_match_command(set->rig->match, &(zeno_command){ZENO_COMMAND_DAMAGE, rig_id(carrier), 0, .number = 1});
        rig_run(set->rig, 0.1);
        if (is_kicked)
            cr_assert(zeno_match_kick(set->rig->match, rig_id(carrier), "enough", &(zeno_error){0}));
        else
            zeno_client_leave(carrier->client);
        rig_run(set->rig, 0.5);
        cr_assert_eq(flag->carrier, ZENO_NO_PLAYER);
    }
    fixture_finish(set);
    expect_same_game(set);
}

Test(game, a_reloaded_mode_takes_its_entities_with_it)
{
    fixture *set = start_game(&SAMPLE_CROWDED_MODE, 2);
    rig_join(set->rig, (zeno_link_conditions){0});
    rig_run_to_tick(set->rig, 71);
    zeno_error error;
    cr_assert(zeno_match_change_mode(set->rig->match, &SAMPLE_MODE, NULL, set->rig->options.map, &error), "%s",
              error.message);
    set->rig->world = zeno_match_world(set->rig->match);
    rig_run_to_tick(set->rig, 150);
    cr_expect(set->rig->world->present_count == 3 && set->rig->world->entities->count < 4);
    fixture_finish(set);
    expect_same_game(set);
}

Test(game, entities_cost_nothing_once_they_rest_and_seeking_starts_from_keyframes)
{
    fixture *set = start_game(&SAMPLE_CROWDED_MODE, 2);
    rig_run_to_tick(set->rig, 900);
    rig_change_map(set->rig, rig_floor_with(NULL, 0));
    rig_run_to_tick(set->rig, 960);
    fixture_finish(set);
    expect_same_game(set);

    zeno_file file = fixture_read(RECORDING);
    cr_expect_neq(fixture_find_chunk(file, "GKEY", 0), 0);
    size_t four_seconds = fixture_find_chunk(file, "VIEW", 29) - fixture_find_chunk(file, "VIEW", 21);
    cr_expect_lt(four_seconds, 5 * SAMPLE_CROWD);
    free(file.bytes);
}

Test(game, a_match_that_uses_none_of_it_has_no_game_track)
{
    fixture *set = fixture_start(fixture_with_bots(4));
    fixture_play_eventful_match(set);
    fixture_finish(set);
    zeno_file file = fixture_read(RECORDING);
    cr_expect_eq(fixture_find_chunk(file, "GAME", 0) + fixture_find_chunk(file, "GKEY", 0), 0);
    free(file.bytes);
    zeno_verification result = zeno_verify_recording(fopen(RECORDING, "rb"), zeno_step_entry(), NULL, NULL);
    expect_text(result.why.message, "played with no step, and this program has the step \"sample\" (first)");
}

Test(game, verifying_needs_the_same_step)
{
    fixture *set = start_game(&SAMPLE_MODE, 2);
    rig_run_to_tick(set->rig, 60);
    fixture_finish(set);
    expect_text(RUN(0, "zeno-server", "replay", RECORDING, "--step", SAMPLE_STEP).messages, "verified 60 ticks");
    expect_text(RUN(2, "zeno-server", "replay", RECORDING).messages,
                "played with the step \"sample\" (first), and this program has no step");
    expect_text(RUN(2, "zeno-server", "replay", RECORDING, "--step", "absent.so").messages, "absent.so");

    zeno_step other = *set->step;
    other.source_hash = "second";
    zeno_verification result = zeno_verify_recording(fopen(RECORDING, "rb"), &other, NULL, NULL);
    cr_expect_eq(result.outcome, ZENO_VERIFY_OTHER_SIMULATION);
    expect_text(result.why.message, "\"sample\" (first), and this program has the step \"sample\" (second)");
}

static void step_otherwise(zeno_step_player *player)
{
    zeno_step_entry()->step(player);
    player->vars[SAMPLE_VAR_SUM] ^= 1 << 20;
    player->vars[SAMPLE_VAR_SUM] |= 1 << 21;
}

Test(game, a_step_that_acts_otherwise_is_found_out_by_its_var)
{
    fixture *set = start_game(&SAMPLE_MODE, 1);
    rig_run_to_tick(set->rig, 130);
    fixture_finish(set);
    zeno_step impostor = *set->step;
    impostor.step = step_otherwise;
    zeno_verification result = zeno_verify_recording(fopen(RECORDING, "rb"), &impostor, NULL, NULL);
    cr_expect_eq(result.outcome, ZENO_VERIFY_DIFFERS);
    expect_text(result.why.message, "At the keyframe of tick 120, player 0's");
    expect_text(result.why.message, "sum");
}

static void change_the_flag_unseen_on_tick_77(const zeno_world *world, zeno_input *inputs)
{
    (void)inputs;
    if (world->tick != 77)
        return;
    zeno_entity_slot flag = world->entities->slots[1];
    flag.state.fields[2] = 1;
    zeno_entities_put(world->entities, &flag);
    world->entities->slots[1].revision = flag.revision;
}

Test(game, an_entity_that_differs_is_named)
{
    fixture *set = start_game(&SAMPLE_MODE, 1);
    set->tamper = change_the_flag_unseen_on_tick_77;
    rig_run_to_tick(set->rig, 130);
    fixture_finish(set);
    const char *messages = RUN(1, "zeno-server", "replay", RECORDING, "--step", SAMPLE_STEP).messages;
    expect_text(messages, "tick 77 differs");
    expect_text(messages, "At the keyframe of tick 120, entity 65537 (index 1, \"flag\") differs");
}
