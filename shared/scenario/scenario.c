#include "scenario/scenario.h"

#include "base/file_system.h"
#include "scenario/playback.h"
#include "scenario/trace.h"
#include "sim/world/body_text.h"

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
    zeno_mode_output output;
    zeno_playback playback;
};

static void let_fall(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    (void)game;
    (void)player;
}

static void let_live(void *state, zeno_game *game, uint32_t player, uint32_t entity)
{
    (void)entity;
    let_fall(state, game, player);
}

static const zeno_mode *choose_mode(const zeno_scenario_file *file, const zeno_scenario_game *game)
{
    static const zeno_mode no_mode = {ZENO_MODE_VERSION, "none", .fell = let_fall, .crushed = let_live};
    if (game->mode && (game->overrides_file || file->mode == ZENO_SCENARIO_ANY_MODE))
        return game->mode;
    return file->mode == ZENO_SCENARIO_NO_MODE ? &no_mode : zeno_free_for_all();
}

/* Fails only when out of memory. */
static bool create_world(zeno_scenario *scenario, zeno_simd simd, const zeno_step *step)
{
    const zeno_scenario_file *file = &scenario->file;
    zeno_world_options options = {.collision = file->map->collision,
                                  .parts = file->map->parts,
                                  .rules = &file->rules,
                                  .player_capacity = file->player_count > 0 ? file->player_count : 1,
                                  .arrow_capacity = ARROW_CAPACITY,
                                  .step = step};
    if (simd != ZENO_SIMD_BEST && simd != zeno_collision_simd(options.collision))
        options.collision = scenario->own_collision = zeno_collision_create(&file->map->mesh, simd);
    scenario->world = options.collision ? zeno_world_create(&options) : NULL;
    return scenario->world != NULL;
}

static bool start_mode(zeno_scenario *scenario, const zeno_scenario_game *game, zeno_error *error)
{
    zeno_mode_runner_options options = {.mode = choose_mode(&scenario->file, game),
                                        .world = scenario->world,
                                        .map = scenario->file.map,
                                        .config = game->config,
                                        .host = zeno_mode_output_host(&scenario->output)};
    scenario->runner = zeno_mode_runner_create(&options, error);
    if (!scenario->runner)
        return false;
    scenario->playback = (zeno_playback){
        .file = &scenario->file, .world = scenario->world, .runner = scenario->runner, .output = &scenario->output};
    if (options.mode == game->mode)
        zeno_playback_join_and_place(&scenario->playback);
    else
        zeno_playback_place_and_join(&scenario->playback);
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

static void run_checks(zeno_scenario *scenario)
{
    if (!zeno_checks_are_due(&scenario->file.checks, scenario->world->tick))
        return;
    zeno_memory_stream line;
    if (zeno_memory_stream_open(&line))
        zeno_trace_write_with_mode(scenario->world, &scenario->output, line.stream);
    zeno_checks_run(&scenario->file.checks, scenario->world->tick, zeno_memory_stream_close(&line) ? line.bytes : NULL);
    free(line.bytes);
}

static bool set_up(zeno_scenario *scenario, const char *path, zeno_simd simd, const zeno_scenario_game *game,
                   zeno_error *error)
{
    if (!zeno_scenario_file_load(&scenario->file, path, game->step, error))
        return false;
    if (!create_world(scenario, simd, game->step) ||
        !zeno_mode_output_init(&scenario->output, scenario->file.player_count, game->log))
        return zeno_fail(error, "%s: out of memory", path);
    if (!check_command_counts(scenario, path, error) || !start_mode(scenario, game, error))
        return false;
    run_checks(scenario);
    return true;
}

zeno_scenario *zeno_scenario_load(const char *path, zeno_simd simd, zeno_error *error)
{
    return zeno_scenario_load_game(path, simd, &(zeno_scenario_game){0}, error);
}

zeno_scenario *zeno_scenario_load_game(const char *path, zeno_simd simd, const zeno_scenario_game *game,
                                       zeno_error *error)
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
    if (set_up(scenario, path, simd, game, error))
        return scenario;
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
    zeno_mode_output_free(&scenario->output);
    zeno_scenario_file_free(&scenario->file);
    free(scenario);
}

bool zeno_scenario_step(zeno_scenario *scenario)
{
    zeno_world *world = scenario->world;
    if (world->tick >= scenario->file.ticks)
        return false;

    zeno_world_clear_events(world);
    scenario->output.message_count = 0;
    zeno_playback_prepare_tick(&scenario->playback);
    zeno_mode_runner_before_step(scenario->runner, scenario->playback.inputs);
    zeno_world_step(world, scenario->playback.inputs);
    zeno_mode_runner_after_step(scenario->runner);
    run_checks(scenario);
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
        zeno_body_tell_apart(body, &player->expected, scenario->world->step, differences, sizeof differences);
        return zeno_fail(error, "player %u does not end as expected: %s", id, differences);
    }
    return zeno_checks_passed(&scenario->file.checks, error);
}

bool zeno_scenario_trace(zeno_scenario *scenario, FILE *trace, zeno_error *error)
{
    do
        zeno_trace_write_with_mode(scenario->world, &scenario->output, trace);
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
