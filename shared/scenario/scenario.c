#include "scenario/scenario.h"

#include "mode/runner.h"
#include "rules/kinds.h"
#include "scenario/scenario_file.h"
#include "scenario/trace.h"
#include "sim/world/body_text.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    ARROW_CAPACITY = 8192
};

struct zeno_scenario {
    zeno_scenario_file file;
    zeno_collision *own_collision; /* when the map's is not on the SIMD path that was asked for */
    zeno_world *world;
    zeno_mode_runner *runner;
    size_t next_entry;
    zeno_input inputs[ZENO_MOST_PLAYER_IDS];
};

/* Applied at once and not listed, so that a script leaves the whole queue to the tick's hits and deaths. */
static void command(zeno_world *world, zeno_player_id player, zeno_command order)
{
    order.player = player;
    order.source = ZENO_NO_PLAYER;
    bool queued = zeno_world_repeat_commands(world, &order, 1);
    assert(queued && "the reader's ranges are within a command's");
    (void)queued;
}

static void place_players(zeno_scenario *scenario)
{
    zeno_world *world = scenario->world;
    for (uint32_t i = 0; i < scenario->file.player_count; i++) {
        const zeno_scenario_player *start = &scenario->file.players[i];
        zeno_player_id id = (zeno_player_id)i;
        zeno_world_add_player(world, id);
        command(world, id,
                (zeno_command){ZENO_COMMAND_RESPAWN, .position = start->position, .amount = start->yaw_degrees});
        command(world, id,
                (zeno_command){ZENO_COMMAND_TELEPORT, .position = start->position, .vector = start->velocity});
        zeno_mode_runner_join(scenario->runner, id);
        zeno_world_apply_commands(world);
        zeno_world_clear_events(world);
        if (start->has_state)
            world->players[id].body = start->state;
        scenario->inputs[id].yaw_degrees = start->yaw_degrees;
    }
}

static void let_fall(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    (void)game;
    (void)player;
}

/* Fails only when out of memory. */
static bool set_up(zeno_scenario *scenario, zeno_simd simd)
{
    static const zeno_mode no_mode = {ZENO_MODE_VERSION, "none", .fell = let_fall};
    const zeno_scenario_file *file = &scenario->file;
    const zeno_mode *mode = file->without_mode ? &no_mode : zeno_free_for_all();
    zeno_world_options options = {.collision = file->map->collision,
                                  .rules = &file->rules,
                                  .player_capacity = file->player_count > 0 ? file->player_count : 1,
                                  .arrow_capacity = ARROW_CAPACITY};
    if (simd != ZENO_SIMD_BEST && simd != zeno_collision_simd(options.collision))
        options.collision = scenario->own_collision = zeno_collision_create(&file->map->mesh, simd);
    scenario->world = options.collision ? zeno_world_create(&options) : NULL;
    zeno_error error;
    zeno_mode_runner_options judging = {.mode = mode, .world = scenario->world, .map = file->map};
    scenario->runner = scenario->world ? zeno_mode_runner_create(&judging, &error) : NULL;
    if (!scenario->runner)
        return false;
    place_players(scenario);
    return true;
}

/* A command may announce an event, and a tick has room for only so many. */
static bool check_command_counts(const zeno_scenario *scenario, const char *path, zeno_error *error)
{
    const zeno_script *script = scenario->file.script;
    uint32_t limit = zeno_world_command_limit(scenario->world);
    uint32_t count = 0;
    for (size_t i = 0; i < script->count && script->entries[i].tick <= scenario->file.ticks; i++) {
        const zeno_script_entry *entry = &script->entries[i];
        if (i > 0 && entry->tick != entry[-1].tick)
            count = 0;
        count += (uint32_t)(entry->has_teleport + entry->has_knockback + entry->has_stun + entry->has_command +
                            entry->has_time_scale);
        if (count > limit)
            return zeno_fail(error, "%s: script[%u] is one command too many on tick %u; a tick takes at most %u", path,
                             entry->order, entry->tick, limit);
    }
    return true;
}

zeno_scenario *zeno_scenario_load(const char *path, zeno_simd simd, zeno_error *error)
{
    if (!zeno_simd_is_available(simd)) {
        zeno_fail(error, "this processor cannot run the %s path", zeno_simd_name(simd));
        return NULL;
    }
    zeno_scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    if (zeno_scenario_file_load(&scenario->file, path, error)) {
        if (!set_up(scenario, simd))
            zeno_fail(error, "%s: out of memory", path);
        else if (check_command_counts(scenario, path, error))
            return scenario;
    }
    zeno_scenario_destroy(scenario);
    return NULL;
}

void zeno_scenario_destroy(zeno_scenario *scenario)
{
    if (!scenario)
        return;
    if (scenario->runner)
        zeno_mode_runner_destroy(scenario->runner);
    if (scenario->world)
        zeno_world_destroy(scenario->world);
    if (scenario->own_collision)
        zeno_collision_destroy(scenario->own_collision);
    zeno_scenario_file_free(&scenario->file);
    free(scenario);
}

static void run_commands(zeno_world *world, const zeno_script_entry *entry)
{
    if (entry->has_teleport)
        command(world, entry->player, (zeno_command){ZENO_COMMAND_TELEPORT, .position = entry->teleport});
    if (entry->has_knockback)
        command(world, entry->player,
                (zeno_command){ZENO_COMMAND_KNOCK_BACK, .vector = entry->impulse, .amount = entry->knockback_seconds});
    if (entry->has_stun)
        command(world, entry->player, (zeno_command){ZENO_COMMAND_STUN, .amount = entry->stun_seconds});
    if (entry->has_command)
        command(world, entry->player, entry->command);
    if (entry->has_time_scale)
        command(world, ZENO_NO_PLAYER, (zeno_command){ZENO_COMMAND_TIME_SCALE, .number = (int32_t)entry->time_scale});
}

static zeno_shot aim(const zeno_world *world, const zeno_script_entry *entry)
{
    zeno_shot shot = {.kind = (uint8_t)zeno_kind_find(ZENO_ARROW_LIST, &world->rules, entry->arrow),
                      .target = entry->target,
                      .target_player = entry->target_player};
    if (!entry->has_target)
        shot.target = zeno_body_chest(&world->players[shot.target_player].body, &world->rules.movement);
    return shot;
}

static void change_input(const zeno_world *world, const zeno_script_entry *entry, zeno_input *input)
{
    if (entry->has_move) {
        input->move.x = entry->move_x;
        input->move.z = entry->move_z;
    }
    if (entry->has_run)
        input->move.run = entry->run;
    if (entry->has_yaw)
        input->yaw_degrees = entry->yaw_degrees;
    if (entry->has_pitch)
        input->pitch_degrees = entry->pitch_degrees;
    if (entry->jump)
        input->move.jump = true;
    if (entry->skill[0] != '\0') {
        input->cast = true;
        input->skill = (uint8_t)zeno_kind_find(ZENO_SKILL_LIST, &world->rules, entry->skill);
    }
    if (entry->arrow[0] != '\0') {
        input->fire = true;
        input->shot = aim(world, entry);
    }
}

bool zeno_scenario_step(zeno_scenario *scenario)
{
    zeno_world *world = scenario->world;
    const zeno_script *script = scenario->file.script;
    if (world->tick >= scenario->file.ticks)
        return false;

    zeno_world_clear_events(world);
    for (zeno_input *input = scenario->inputs; input < scenario->inputs + scenario->file.player_count; input++)
        input->move.jump = input->fire = input->cast = false;
    while (scenario->next_entry < script->count && script->entries[scenario->next_entry].tick == world->tick + 1) {
        const zeno_script_entry *entry = &script->entries[scenario->next_entry++];
        run_commands(world, entry);
        change_input(world, entry, &scenario->inputs[entry->player]);
    }
    zeno_world_step(world, scenario->inputs);
    zeno_mode_runner_after_step(scenario->runner);
    return true;
}

const zeno_world *zeno_scenario_world(const zeno_scenario *scenario)
{
    return scenario->world;
}

bool zeno_scenario_check(const zeno_scenario *scenario, zeno_error *error)
{
    for (uint32_t id = 0; id < scenario->file.player_count; id++) {
        const zeno_scenario_player *player = &scenario->file.players[id];
        const zeno_body *body = &scenario->world->players[id].body;
        if (!player->has_expected || zeno_body_equal(body, &player->expected))
            continue;
        char differences[400];
        zeno_body_tell_apart(body, &player->expected, NULL, differences, sizeof differences);
        return zeno_fail(error, "player %u does not end as expected: %s", id, differences);
    }
    return true;
}

bool zeno_scenario_trace(zeno_scenario *scenario, FILE *trace, zeno_error *error)
{
    do
        zeno_trace_write(scenario->world, trace);
    while (!ferror(trace) && zeno_scenario_step(scenario));
    return (fflush(trace) == 0 && !ferror(trace)) || zeno_fail(error, "cannot write the trace: %s", strerror(errno));
}

bool zeno_scenario_simulate(const char *path, FILE *trace, zeno_error *error)
{
    zeno_scenario *scenario = zeno_scenario_load(path, ZENO_SIMD_BEST, error);
    bool done = scenario && zeno_scenario_trace(scenario, trace, error) && zeno_scenario_check(scenario, error);
    zeno_scenario_destroy(scenario);
    return done;
}
