#include "base/random.h"
#include "replay/fixture.h"

TestSuite(verifying, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

Test(verifying, a_match_with_joins_leaves_and_changes_of_rules_and_map_comes_out_the_same)
{
    const uint32_t tick_rates[] = {10, 60, 144};
    for (size_t i = 0; i < 3; i++) {
        rig_options options = fixture_with_bots(12);
        options.seed = i + 1;
        options.settings.rules.tick_rate = tick_rates[i];
        options.settings.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
        fixture *set = fixture_start(options);
        fixture_play_eventful_match(set);
        fixture_finish(set);
        cr_expect_gt(set->counters.events[ZENO_EVENT_DEATH], 0);
        fixture_expect_same_match(set);
    }
}

static float draw(zeno_random *random, float most)
{
    return (float)zeno_random_between(random, -most, most);
}

Test(verifying, commands_of_every_type_in_any_order_come_out_the_same)
{
    rig_options options = fixture_with_bots(6);
    options.settings.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    fixture *set = fixture_start(options);
    zeno_random random = {7};
    bool was_taken[ZENO_COMMAND_TYPE_COUNT] = {0};
    for (zeno_tick tick = 1; tick < 1500; tick++) {
        for (uint32_t left = zeno_random_below(&random, 6); left > 0; left--) {
            zeno_command command = {
                .type = (zeno_command_type)zeno_random_below(&random, ZENO_COMMAND_TYPE_COUNT),
                .player = (zeno_player_id)zeno_random_below(&random, 6),
                .source = (zeno_player_id)zeno_random_below(&random, 7),
                .index = (uint8_t)zeno_random_below(&random, 4),
                .number = (int32_t)zeno_random_below(&random, tick % 2 ? 3 : 200),
                .amount = fabsf(draw(&random, 1)),
                .vector = {draw(&random, 3), draw(&random, 3), draw(&random, 3)},
                .position = {draw(&random, 2), 1 + draw(&random, 1), draw(&random, 2)},
            };
            if (command.type == ZENO_COMMAND_TIME_SCALE)
                command.number = ZENO_FULL_SPEED - 4000 * command.number;
            was_taken[command.type] |= zeno_match_command(set->rig->match, &command);
        }
        rig_run_to_tick(set->rig, tick);
    }
    fixture_finish(set);
    for (size_t type = 0; type < ZENO_COMMAND_TYPE_COUNT; type++)
        cr_expect(was_taken[type], "no command of type %zu was tried", type);
    fixture_expect_same_match(set);
}

/* Each lethal blow lists a kill too, so more are listed than the queue can hold. */
Test(verifying, a_tick_whose_queue_was_full_comes_out_the_same)
{
    fixture *set = fixture_start(fixture_with_bots(1));
    rig_run(set->rig, 0.5);
    const zeno_command blow = {.type = ZENO_COMMAND_DAMAGE, .source = ZENO_NO_PLAYER, .number = 1000};
    const zeno_command revival = {.type = ZENO_COMMAND_RESPAWN, .source = ZENO_NO_PLAYER};
    while (zeno_match_command(set->rig->match, &blow))
        zeno_match_command(set->rig->match, &revival);
    rig_run(set->rig, 0.5);
    fixture_finish(set);
    cr_expect_gt(set->counters.events[ZENO_EVENT_DEATH], 500);
    fixture_expect_same_match(set);
}

static void tell_of_a_step_on_tick_77(const zeno_world *world, zeno_input *inputs)
{
    if (world->tick == 77)
        inputs[1].move.x = 1;
}

Test(verifying, the_first_tick_that_differs_is_named_and_so_is_the_player)
{
    fixture *set = fixture_start(rig_default_options());
    set->tamper = tell_of_a_step_on_tick_77;
    rig_join(set->rig, (zeno_link_conditions){0});
    rig_join(set->rig, (zeno_link_conditions){0});
    cr_assert_lt(set->rig->world->tick, 77);
    rig_run_to_tick(set->rig, 200);
    fixture_finish(set);

    const char *messages = RUN(1, "zeno-server", "replay", RECORDING).messages;
    expect_text(messages, "verified 76 ticks");
    expect_text(messages, "match.zrec: tick 77 differs");
    expect_text(messages, "At the keyframe of tick 120, player 1's position");
}

Test(verifying, another_simulation_version_is_named_and_can_still_be_watched)
{
    fixture *set = fixture_start(fixture_with_bots(3));
    rig_run_to_tick(set->rig, 120);
    fixture_finish(set);
    zeno_file file = fixture_read(RECORDING);
    size_t heading = fixture_find_chunk(file, "HEAD", 0);
    memcpy(file.bytes + heading + ZENO_CHUNK_HEADER_SIZE, &(uint32_t){9999}, 4);
    fixture_reseal(file, heading, ZENO_CHUNK_HEADING);
    for (size_t i = 0, at; (at = fixture_find_chunk(file, "STEP", i)) != 0; i++) {
        memset(file.bytes + at + ZENO_CHUNK_HEADER_SIZE, 0xA5, fixture_payload_size(file, at));
        fixture_reseal(file, at, ZENO_CHUNK_STEPS);
    }
    fixture_write("other.zrec", file.bytes, file.size);
    free(file.bytes);

    const char *messages = RUN(2, "zeno-server", "replay", "other.zrec").messages;
    expect_text(messages, "simulation version 9999");
    cr_expect_null(strstr(messages, "differs"));

    zeno_replay *replay = fixture_open("other.zrec");
    zeno_replay_advance(replay, 2);
    cr_expect_eq(zeno_replay_get_status(replay).tick, 120);
    cr_expect_str_empty(zeno_replay_get_status(replay).problem);
    cr_expect_eq(zeno_replay_get_players(replay, NULL, 0), 3);
    zeno_replay_close(replay);
}
