#include "world/stage.h"

TestSuite(match, .fini = stages_close);

static void kill_player(test_stage *stage, zeno_player_id id)
{
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KILL, .player = id, .source = ZENO_NO_PLAYER});
    stage_run(stage, 1);
}

static void hit_player(test_stage *stage, zeno_player_id shooter, zeno_player_id victim)
{
    stage_fire(stage, shooter, DIRECT,
               zeno_chest_of(stage_position(stage, victim), stage->world->rules.movement.height));
    cr_assert_eq(stage_await_arrow_end(stage).player, victim);
}

Test(match, the_fifth_direct_hit_kills_and_scores_on_its_own_tick)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    stage_add(stage, 10, 0);
    for (int hits = 1; hits <= 5; hits++) {
        stage_run(stage, 60);
        hit_player(stage, 0, 1);
        cr_assert_eq(stage->players[1].health, 100 - 20 * hits);
        cr_assert_eq(stage->players[0].score, hits == 5);
    }
    cr_assert(!stage->players[1].body.alive && stage_event(stage, ZENO_EVENT_DEATH)->other == 0);
    cr_assert_not(zeno_world_has_commands(stage->world));
}

Test(match, two_fatal_hits_on_one_tick_are_one_kill)
{
    zeno_rules rules = zeno_rules_default();
    rules.match.health = 20;
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage_add(stage, 0, 0);
    stage_fire(stage, stage_add(stage, 10, 0), DIRECT, (zeno_position){0, CHEST, 0});
    stage_fire(stage, stage_add(stage, -10, 0), DIRECT, (zeno_position){0, CHEST, 0});
    stage_run(stage, 30);
    cr_assert(stage->totals[ZENO_EVENT_ARROW_HIT] == 2 && stage->totals[ZENO_EVENT_DEATH] == 1);
    cr_assert_eq(stage->players[1].score + stage->players[2].score, 1);
}

Test(match, with_no_spawns_a_player_returns_where_they_first_stood_after_3_scaled_seconds)
{
    test_stage *stage = stage_open((stage_options){0});
    stage->inputs[stage_add(stage, 3, 4)].move.x = 1;
    stage_run(stage, 59);
    kill_player(stage, 0);
    stage_set_base_scale(stage, 0.5);
    stage_await(stage, ZENO_EVENT_RESPAWN);
    cr_assert(stage->world->tick == 60 + 360 && stage->players[0].health == 100);
    assert_near(stage_position(stage, 0), SKIN, 3, 0, 4);
}

Test(match, a_respawn_is_at_the_least_crowded_spawn_and_the_living_stay_put)
{
    const zeno_spawn spawns[] = {{{0, 0, 0}, 0}, {{40, 0, 0}, 0}, {{80, 0, 0}, 90}, {{120, 0, 0}, 0}};
    test_stage *stage = stage_open((stage_options){.spawns = spawns, .spawn_count = 4});
    const double bystanders[] = {1, 44, 44, 44, 83, 122};
    for (int index = 0; index < 6; index++)
        stage_add(stage, bystanders[index], 0);
    zeno_player_id id = stage_join(stage);
    stage_run(stage, 1);
    assert_near(stage_position(stage, id), SKIN, 80, 0, 0);
    cr_assert_eq(stage->players[id].input.yaw_degrees, 90);
    assert_near(stage_position(stage, 0), SKIN, 1, 0, 0);
}

Test(match, four_thousand_who_join_at_once_spread_over_the_spawns)
{
    enum {
        PLAYERS = 4000,
        SIDE = 64
    };
    static zeno_spawn spawns[SIDE * SIDE];
    static uint32_t uses[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            spawns[row * SIDE + column].position = (zeno_vector){3.0f * (float)column, 0, 3.0f * (float)row};
    test_stage *stage =
        stage_open((stage_options){.player_capacity = PLAYERS, .spawns = spawns, .spawn_count = SIDE * SIDE});
    for (int id = 0; id < PLAYERS; id++)
        stage_join(stage);
    stage_run(stage, 1);
    cr_assert_eq(stage->totals[ZENO_EVENT_RESPAWN], PLAYERS);
    uint32_t sharing = 0;
    for (int id = 0; id < PLAYERS; id++) {
        zeno_position position = stage_position(stage, (zeno_player_id)id);
        sharing += uses[lround(position.z / 3)][lround(position.x / 3)]++ > 0;
    }
    cr_assert_lt(sharing, PLAYERS / 20, "%u share a spawn", sharing);
}

/* Player 1 is hit `edge_distance` from the edge, and after `wait_ticks` walks off it if still standing. */
static test_stage *hit_near_the_edge(double edge_distance, zeno_tick wait_ticks)
{
    test_stage *stage = stage_open((stage_options){.floor_reach = 10});
    stage_add(stage, 0, 0);
    stage_add(stage, 10 - edge_distance, 0);
    hit_player(stage, 0, 1);
    stage_run(stage, wait_ticks);
    stage->inputs[1].move.x = 1;
    return stage;
}

Test(match, a_fall_of_20_metres_after_a_knockback_is_the_attackers_kill)
{
    test_stage *stage = hit_near_the_edge(0.5, 30);
    zeno_event death = stage_await(stage, ZENO_EVENT_DEATH);
    cr_assert(death.position.y <= -20 && death.position.y > -20.4);
    cr_assert(death.player == 1 && death.other == 0 && stage->players[0].score == 1);
    cr_assert_eq(stage_await(stage, ZENO_EVENT_RESPAWN).player, 1);
}

Test(match, a_fall_long_after_a_hit_is_nobodys_kill)
{
    test_stage *stage = hit_near_the_edge(5, 600);
    cr_assert_eq(stage_await(stage, ZENO_EVENT_DEATH).other, ZENO_NO_PLAYER);
    cr_assert_eq(stage->players[0].score, 0);
}

Test(match, credit_does_not_pass_to_whoever_takes_the_attackers_id)
{
    test_stage *stage = hit_near_the_edge(0.5, 30);
    stage_remove(stage, 0);
    stage_add(stage, 0, 0);
    cr_assert_eq(stage_await(stage, ZENO_EVENT_DEATH).other, ZENO_NO_PLAYER);
}

static bool veto(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    game->add_score(game, hit->victim, 7);
    return false;
}

static void kill_again(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){0}, 0);
    game->kill(game, player, killer);
}

Test(match, a_mode_may_veto_a_hit)
{
    static const zeno_mode mode = {ZENO_MODE_VERSION, .hit = veto};
    test_stage *stage = stage_open((stage_options){.mode = &mode});
    stage_add(stage, 0, 0);
    hit_player(stage, 0, stage_add(stage, 10, 0));
    cr_assert(stage->players[1].health == 100 && stage->players[1].score == 7);
    cr_assert_eq(stage->totals[ZENO_EVENT_KNOCKBACK], 0);
}

Test(match, a_mode_that_never_settles_cannot_hold_up_the_tick)
{
    static const zeno_mode mode = {ZENO_MODE_VERSION, .death = kill_again};
    test_stage *stage = stage_open((stage_options){.mode = &mode});
    kill_player(stage, stage_add(stage, 0, 0));
    cr_assert(stage->totals[ZENO_EVENT_DEATH] > 1 && !zeno_world_has_commands(stage->world));
}
