#include "world/stage.h"

TestSuite(commands, .fini = stages_close);
TestSuite(push, .fini = stages_close);

Test(commands, unsound_or_misaimed_ones_are_not_queued)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    const zeno_command bad[] = {
        {.type = ZENO_COMMAND_TYPE_COUNT},
        {.type = ZENO_COMMAND_KNOCK_BACK, .vector = {NAN, 0, 0}},
        {.type = ZENO_COMMAND_STUN, .amount = -1},
        {.type = ZENO_COMMAND_STUN, .amount = 1e30f},
        {.type = ZENO_COMMAND_TELEPORT, .position = {0, 1e300, 0}},
        {.type = ZENO_COMMAND_SET_SPEED, .amount = 11},
        {.type = ZENO_COMMAND_DAMAGE, .number = -1},
        {.type = ZENO_COMMAND_TIME_SCALE, .number = ZENO_FULL_SPEED + 1},
        {.type = ZENO_COMMAND_TIME_EFFECT, .number = 3},
        {.type = ZENO_COMMAND_KILL, .player = 1},
        {.type = ZENO_COMMAND_KILL, .player = ZENO_NO_PLAYER},
    };
    for (size_t index = 0; index < sizeof bad / sizeof bad[0]; index++)
        cr_assert_not(zeno_world_queue(stage->world, &bad[index]), "command %zu", index);
}

Test(commands, only_those_that_took_effect_are_listed_in_order)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    zeno_world_clear_events(stage->world);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_HEAL, .number = INT32_MAX});
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_DAMAGE, .number = 100});
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KNOCK_BACK, .vector = {1, 0, 0}});
    zeno_world_apply_commands(stage->world);
    cr_assert_eq(stage->world->applied_count, 3);
    cr_assert(stage->world->applied[1].type == ZENO_COMMAND_DAMAGE &&
              stage->world->applied[2].type == ZENO_COMMAND_KILL);
}

Test(commands, a_full_queue_refuses_and_everything_accepted_is_listed)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    zeno_world_clear_events(stage->world);
    uint32_t accepted = 0;
    while (accepted < 100000 && zeno_world_queue(stage->world, &(zeno_command){.type = ZENO_COMMAND_KNOCK_BACK}))
        if (++accepted % 100 == 0)
            zeno_world_apply_commands(stage->world);
    zeno_world_apply_commands(stage->world);
    cr_assert(accepted < 100000 && stage->world->applied_count == accepted && stage->world->event_count == accepted);
}

Test(commands, do_not_reach_whoever_takes_over_an_id)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_ADD_SCORE, .number = 5});
    stage_remove(stage, 0);
    stage_add(stage, 0, 0);
    cr_assert(stage->players[0].score == 0 && stage->players[0].generation == 2);
}

Test(commands, a_speed_factor_multiplies_the_walk)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_SET_SPEED, .player = stage_add(stage, 0, 0), .amount = 2});
    stage_run(stage, 1);
    stage->inputs[0].move.x = 1;
    stage_run(stage, 60);
    cr_assert_float_eq(stage_position(stage, 0).x, 10, 1e-4);
}

Test(commands, each_changes_the_hash_and_equal_worlds_hash_alike)
{
    for (zeno_command_type type = 0; type < ZENO_COMMAND_TYPE_COUNT; type++) {
        test_stage *pair[2];
        for (int side = 0; side < 2; side++) {
            pair[side] = stage_open((stage_options){0});
            stage_add(pair[side], 0, 0);
            stage_queue(pair[side], (zeno_command){.type = ZENO_COMMAND_DAMAGE, .number = 10});
            stage_fire(pair[side], 0, LOB, (zeno_position){9, 0, 0});
            stage_run(pair[side], 1);
        }
        cr_assert_eq(zeno_world_hash(pair[0]->world), zeno_world_hash(pair[1]->world));
        stage_queue(pair[0], (zeno_command){.type = type, .number = 2, .amount = 2, .vector = {1, 0, 0}});
        zeno_world_apply_commands(pair[0]->world);
        cr_assert_neq(zeno_world_hash(pair[0]->world), zeno_world_hash(pair[1]->world), "type %d", type);
        stages_close();
    }
}

Test(commands, a_body_from_outside_must_be_finite_and_in_range)
{
    test_stage *stage = stage_open((stage_options){0});
    zeno_body body = stage->players[stage_add(stage, 0, 0)].body;
    cr_assert(zeno_body_is_sound(&body));
    for (size_t index = 0; index < zeno_body_field_count(); index++) {
        const zeno_field *field = zeno_body_field(index);
        zeno_body broken = body;
        zeno_field_set(field, &broken, UINT64_MAX);
        if (field->type != ZENO_FIELD_BOOL && field->type != ZENO_FIELD_UINT32 && field->type != ZENO_FIELD_INT32)
            cr_assert(!zeno_body_is_sound(&broken) && !zeno_body_equal(&body, &broken), "%s", field->name);
    }
}

static test_stage *overlapping(uint32_t count, double spacing, zeno_player_collision collision)
{
    zeno_rules rules = zeno_rules_default();
    rules.movement.player_collision = collision;
    test_stage *stage = stage_open((stage_options){.rules = &rules, .player_capacity = count, .wall_x = -0.3f});
    for (uint32_t id = 0; id < count; id++)
        stage_add(stage, id * spacing, 0);
    return stage;
}

Test(push, is_off_unless_the_rules_ask)
{
    test_stage *stage = overlapping(2, 0.1, ZENO_PLAYER_COLLISION_NONE);
    stage_run(stage, 60);
    cr_assert_eq(stage_position(stage, 1).x, 0.1);
}

Test(push, parts_players_softly_but_not_through_a_wall_and_then_stops)
{
    for (int coincide = 0; coincide < 2; coincide++) {
        test_stage *stage = overlapping(2, coincide ? 0 : 0.1, ZENO_PLAYER_COLLISION_PUSH);
        stage_run(stage, 1);
        cr_assert_lt(distance_between(stage_position(stage, 0), stage_position(stage, 1)), 0.3);
        stage_run(stage, 120);
        cr_assert_float_eq(distance_between(stage_position(stage, 0), stage_position(stage, 1)), 0.4, SKIN);
        cr_assert(stage_position(stage, 0).x >= -0.1 && stage_position(stage, 1).x >= -0.1);
        cr_assert_eq(stage->world->applied_count, 0);
    }
}

Test(push, follows_the_time_scale)
{
    double moved[3];
    for (int halves = 0; halves <= 2; halves++) {
        test_stage *stage = overlapping(2, 0.1, ZENO_PLAYER_COLLISION_PUSH);
        stage_set_base_scale(stage, halves / 2.0);
        stage_run(stage, 1);
        moved[halves] = stage_position(stage, 1).x - 0.1;
    }
    cr_assert(moved[0] == 0 && moved[1] > 0);
    cr_assert_float_eq(moved[2], 2 * moved[1], 1e-6);
}

Test(push, in_a_crowd_is_one_command_a_tick_that_a_client_can_replay)
{
    test_stage *stage = overlapping(200, 0, ZENO_PLAYER_COLLISION_PUSH);
    const zeno_world *world = stage->world;
    zeno_body body = stage->players[7].body;
    static zeno_move_cache cache;
    uint32_t total = 0;
    for (int tick = 0; tick < 60; tick++) {
        stage_run(stage, 1);
        zeno_body_step(&body, &cache, &(zeno_body_input){.move = stage->inputs[7].move, .scale = ZENO_FULL_SPEED},
                       &world->move_context);
        uint32_t pushes = 0;
        for (uint32_t index = 0; index < world->applied_count; index++) {
            if (world->applied[index].player == 7) {
                zeno_body_apply(&body, &cache, &world->applied[index], &world->move_context);
                pushes++;
            }
        }
        cr_assert(pushes <= 1 && zeno_body_equal(&body, &stage->players[7].body));
        total += pushes;
    }
    cr_assert_gt(total, 10);
}
