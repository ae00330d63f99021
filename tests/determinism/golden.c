#include "determinism/golden.h"

#include "determinism/acrobats.h"
#include "determinism/brawl.h"
#include "determinism/fairground.h"
#include "determinism/rubble.h"
#include "map/arena.h"
#include "scenario/scenario.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define SCENARIO_FOLDER TESTS_FOLDER "/scenarios"

typedef struct brawl_plan {
    const char *name;
    zeno_map *(*create_map)(zeno_error *error);
    uint32_t ticks;
    brawl_game game;
} brawl_plan;

static const brawl_plan BRAWLS[] = {
    {"arena-brawl", zeno_arena_create, 3600, {0}},
    {"rubble-brawl", rubble_create, 600, {0}},
    {"acrobats-brawl", zeno_arena_create, 1800, {&ACROBATS_MODE, &ACROBATS_STEP, false}},
    {"fairground-brawl", fairground_create, 1800, {.has_fairground = true}},
};

typedef struct recital {
    zeno_simd simd;
    golden_watcher *watch;
    FILE *report;
    zeno_error *error;
    uint64_t hash;
    uint32_t ticks;
    bool left_path;
} recital;

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* Every tick counts, since a respawn would wipe out a difference before the last. */
static void take_tick(recital *run, const zeno_world *world)
{
    run->hash = mixed(run->hash, zeno_world_hash(world));
    for (uint32_t i = 0; i < world->event_count; i++)
        run->hash = mixed(run->hash, (uint64_t)world->events[i].type << 32 | world->events[i].player);
    run->ticks++;
    run->left_path |= zeno_collision_simd(world->move_context.collision) != run->simd;
    if (run->watch != NULL)
        run->watch(world);
}

static bool write_line(const recital *run, const char *name)
{
    if (run->left_path)
        return zeno_fail(run->error, "%s did not run on the %s path", name, zeno_simd_name(run->simd));
    fprintf(run->report, "%-20s %5" PRIu32 " ticks  %016" PRIx64 "\n", name, run->ticks, run->hash);
    return true;
}

static bool play_file(recital run, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", SCENARIO_FOLDER, name);
    zeno_scenario *scenario = zeno_scenario_load(path, run.simd, run.error);
    if (scenario == NULL)
        return false;
    while (zeno_scenario_step(scenario))
        take_tick(&run, zeno_scenario_world(scenario));
    zeno_scenario_destroy(scenario);
    return write_line(&run, name);
}

static int is_scenario(const struct dirent *entry)
{
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension != NULL && strcmp(extension, ".json") == 0;
}

static bool play_files(recital run)
{
    struct dirent **entries;
    int count = scandir(SCENARIO_FOLDER, &entries, is_scenario, versionsort);
    if (count < 0)
        return zeno_fail(run.error, "cannot list %s", SCENARIO_FOLDER);
    bool played = true;
    for (int i = 0; i < count; i++) {
        played = played && play_file(run, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return played;
}

static bool play_brawl(recital run, const brawl_plan *plan)
{
    zeno_map *map = plan->create_map(run.error);
    if (map == NULL)
        return false;
    brawl *fight = brawl_create(map, plan->game, run.simd);
    bool started = fight != NULL;
    while (started && run.ticks < plan->ticks)
        take_tick(&run, brawl_step(fight));
    brawl_destroy(fight);
    zeno_map_destroy(map);
    return started ? write_line(&run, plan->name) : zeno_fail(run.error, "%s: out of memory", plan->name);
}

bool golden_report(zeno_simd simd, golden_watcher *watch, FILE *report, zeno_error *error)
{
    const recital start = {.simd = simd, .watch = watch, .report = report, .error = error};
    fprintf(report, "simulation version %d\n", ZENO_SIMULATION_VERSION);
    bool played = play_files(start);
    for (size_t i = 0; played && i < sizeof BRAWLS / sizeof *BRAWLS; i++)
        played = play_brawl(start, &BRAWLS[i]);
    return played;
}
