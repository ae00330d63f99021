#include "determinism/golden.h"

#include "base/file_system.h"
#include "determinism/acrobats.h"
#include "determinism/brawl.h"
#include "determinism/fairground.h"
#include "determinism/rubble.h"
#include "map/arena.h"
#include "scenario/scenario.h"

#include <inttypes.h>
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
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", SCENARIO_FOLDER, name);
    zeno_scenario *scenario = zeno_scenario_load(path, run.simd, run.error);
    if (scenario == NULL)
        return false;
    while (zeno_scenario_step(scenario))
        take_tick(&run, zeno_scenario_world(scenario));
    zeno_scenario_destroy(scenario);
    return write_line(&run, name);
}

/* Finds the scenario whose name comes next after `last`. */
typedef struct name_search {
    char last[256];
    char next[256];
} name_search;

static void consider_name(void *context, const char *name)
{
    name_search *search = context;
    const char *extension = strrchr(name, '.');
    bool is_scenario = name[0] != '.' && extension != NULL && strcmp(extension, ".json") == 0;
    if (is_scenario && strcmp(name, search->last) > 0 && (search->next[0] == '\0' || strcmp(name, search->next) < 0))
        snprintf(search->next, sizeof search->next, "%s", name);
}

static bool play_files(recital run)
{
    name_search search = {0};
    while (zeno_list_directory(SCENARIO_FOLDER, consider_name, &search)) {
        if (search.next[0] == '\0')
            return true;
        if (!play_file(run, search.next))
            return false;
        memcpy(search.last, search.next, sizeof search.last);
        search.next[0] = '\0';
    }
    return zeno_fail(run.error, "cannot list %s", SCENARIO_FOLDER);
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
