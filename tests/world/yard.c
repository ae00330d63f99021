#include "world/yard.h"

static void spare(void *state, zeno_game *game, uint32_t player, uint32_t entity)
{
    (void)state, (void)game, (void)player, (void)entity;
}

const zeno_mode SPARING_MODE = {ZENO_MODE_VERSION, "sparing", .crushed = spare};

test_stage *yard_open(uint32_t tick_rate, stage_options options)
{
    static const zeno_mode IDLE_MODE = {ZENO_MODE_VERSION, .name = "idle"};
    zeno_rules rules = options.rules != NULL ? *options.rules : zeno_rules_default();
    rules.tick_rate = tick_rate;
    options.rules = &rules;
    options.mode = options.mode != NULL ? options.mode : &IDLE_MODE;
    return stage_open(options);
}

uint32_t yard_add(test_stage *stage, mover_plan plan)
{
    zeno_entity_state state = {.shape = ZENO_SHAPE_BOX,
                               .solid = true,
                               .predicted = true,
                               .carrier = ZENO_NO_PLAYER,
                               .position = plan.at,
                               .extent = plan.size,
                               .open_to_teams = plan.open_to_teams};
    if (plan.seconds > 0)
        state.path = (zeno_own_path){.start = stage->world->game_time,
                                     .count = plan.returns ? 3 : 2,
                                     .repeat = plan.returns,
                                     .keyframes = {{plan.wait_seconds, plan.at, 0, false},
                                                   {plan.wait_seconds + plan.seconds,
                                                    zeno_vector_add(plan.at, plan.way), plan.turn_degrees, false},
                                                   {plan.wait_seconds + 2 * plan.seconds, plan.at, 0, false}}};
    cr_assert_null(zeno_entity_fault(&state));
    return zeno_entities_add(stage->world->entities, &state, stage->world->tick + 1);
}

zeno_player_id yard_drop(test_stage *stage, double x, double y, double z)
{
    zeno_player_id id = stage_add(stage, x, z);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TELEPORT, .player = id, .position = {x, y, z}});
    zeno_world_apply_commands(stage->world);
    yard_wait(stage, 0.2);
    return id;
}

void yard_wait(test_stage *stage, double seconds)
{
    stage_run(stage, (zeno_tick)round(seconds * stage->world->rules.tick_rate));
}
