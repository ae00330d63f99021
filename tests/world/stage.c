#include "world/stage.h"

#include <stdlib.h>

static test_stage stages[32];
static uint32_t stage_count;

static zeno_map *make_map(const stage_options *options)
{
    float r = options->floor_reach > 0 ? options->floor_reach : 200;
    float x = options->wall_x;
    const zeno_vector vertices[] = {{-r, 0, -r}, {r, 0, -r}, {r, 0, r},  {-r, 0, r},
                                    {x, 0, -r},  {x, 0, r},  {x, 50, r}, {x, 50, -r}};
    const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
    zeno_triangle_mesh mesh = {vertices, x != 0 ? 8 : 4, indices, x != 0 ? 4 : 2};
    zeno_error error;
    zeno_map *map =
        zeno_map_create(options->mesh ? options->mesh : &mesh, options->spawns, options->spawn_count, NULL, 0, &error);
    cr_assert_not_null(map, "%s", error.message);
    return map;
}

test_stage *stage_open(stage_options options)
{
    cr_assert_lt(stage_count, sizeof stages / sizeof stages[0]);
    test_stage *stage = &stages[stage_count++];
    zeno_rules rules = options.rules ? *options.rules : zeno_rules_default();
    *stage = (test_stage){.map = make_map(&options)};
    stage->world = zeno_world_create(&(zeno_world_options){
        .collision = stage->map->collision,
        .rules = &rules,
        .step = options.step,
        .player_capacity = options.player_capacity ? options.player_capacity : 8,
        .arrow_capacity = options.arrow_capacity ? options.arrow_capacity : 64,
    });
    zeno_error error;
    zeno_mode_runner_options judging = {options.mode ? options.mode : zeno_free_for_all(), stage->world,
                                        .map = stage->map};
    stage->runner = zeno_mode_runner_create(&judging, &error);
    cr_assert_not_null(stage->runner, "%s", error.message);
    stage->players = stage->world->players;
    stage->inputs = calloc(stage->world->player_capacity, sizeof *stage->inputs);
    return stage;
}

void stages_close(void)
{
    while (stage_count > 0) {
        test_stage *stage = &stages[--stage_count];
        free(stage->inputs);
        zeno_mode_runner_destroy(stage->runner);
        zeno_world_destroy(stage->world);
        zeno_map_destroy(stage->map);
    }
}

static zeno_player_id add_player(test_stage *stage)
{
    zeno_player_id id = 0;
    while (stage->players[id].present)
        id++;
    zeno_world_add_player(stage->world, id);
    return id;
}

zeno_player_id stage_add(test_stage *stage, double x, double z)
{
    zeno_player_id id = add_player(stage);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_RESPAWN, .player = id, .position = {x, 0, z}});
    zeno_world_apply_commands(stage->world);
    zeno_mode_runner_join(stage->runner, id);
    return id;
}

zeno_player_id stage_join(test_stage *stage)
{
    zeno_player_id id = add_player(stage);
    zeno_mode_runner_join(stage->runner, id);
    return id;
}

void stage_remove(test_stage *stage, zeno_player_id id)
{
    zeno_mode_runner_leave(stage->runner, id);
    zeno_world_remove_player(stage->world, id);
    stage->inputs[id] = (zeno_input){0};
}

void stage_queue(test_stage *stage, zeno_command command)
{
    if (!zeno_world_queue(stage->world, &command))
        cr_assert_fail("a command of type %d was refused", command.type);
}

void stage_set_base_scale(test_stage *stage, double fraction)
{
    stage_queue(stage,
                (zeno_command){.type = ZENO_COMMAND_TIME_SCALE, .number = (int32_t)zeno_time_scale_of(fraction)});
    zeno_world_apply_commands(stage->world);
}

void stage_cast(test_stage *stage, zeno_player_id id, uint8_t skill)
{
    stage->inputs[id].cast = true;
    stage->inputs[id].skill = skill;
}

void stage_fire(test_stage *stage, zeno_player_id id, uint8_t kind, zeno_position target)
{
    stage->inputs[id].fire = true;
    stage->inputs[id].shot = (zeno_shot){.kind = kind, .target = target};
}

void stage_fire_homing(test_stage *stage, zeno_player_id id, zeno_player_id target)
{
    stage_fire(stage, id, HOMING, (zeno_position){0});
    stage->inputs[id].shot.target_player = target;
}

void stage_run(test_stage *stage, zeno_tick ticks)
{
    for (; ticks > 0; ticks--) {
        zeno_world_clear_events(stage->world);
        zeno_mode_runner_before_step(stage->runner, stage->inputs);
        zeno_world_step(stage->world, stage->inputs);
        zeno_mode_runner_after_step(stage->runner);
        for (uint32_t index = 0; index < stage->world->event_count; index++)
            stage->totals[stage->world->events[index].type]++;
        for (uint32_t id = 0; id < stage->world->player_capacity; id++)
            stage->inputs[id].move.jump = stage->inputs[id].fire = stage->inputs[id].cast = false;
    }
}

void stage_run_to(test_stage *stage, zeno_tick tick)
{
    stage_run(stage, tick - stage->world->tick);
}

const zeno_event *stage_event(const test_stage *stage, zeno_event_type type)
{
    for (uint32_t index = 0; index < stage->world->event_count; index++)
        if (stage->world->events[index].type == type)
            return &stage->world->events[index];
    return NULL;
}

static zeno_event await_either(test_stage *stage, zeno_event_type one, zeno_event_type other)
{
    for (uint32_t tick = 0; tick < 20 * stage->world->rules.tick_rate; tick++) {
        stage_run(stage, 1);
        const zeno_event *event = stage_event(stage, stage_event(stage, one) ? one : other);
        if (event)
            return *event;
    }
    cr_assert_fail("no %s event came", zeno_event_name(one));
    return (zeno_event){0};
}

zeno_event stage_await(test_stage *stage, zeno_event_type type)
{
    return await_either(stage, type, type);
}

zeno_event stage_await_arrow_end(test_stage *stage)
{
    return await_either(stage, ZENO_EVENT_ARROW_HIT, ZENO_EVENT_ARROW_EXPIRED);
}

zeno_refusal stage_try(test_stage *stage)
{
    stage_run(stage, 1);
    const zeno_event *refused = stage_event(stage, ZENO_EVENT_SHOT_REFUSED);
    refused = refused ? refused : stage_event(stage, ZENO_EVENT_CAST_REFUSED);
    return refused ? refused->refusal : ZENO_REFUSAL_NONE;
}

zeno_position stage_position(const test_stage *stage, zeno_player_id id)
{
    return stage->players[id].body.character.position;
}

const zeno_arrow *stage_arrow(const test_stage *stage, uint32_t index)
{
    cr_assert_lt(index, stage->world->flying_count);
    return &stage->world->arrows[stage->world->flying[index]];
}

double distance_between(zeno_position a, zeno_position b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}
