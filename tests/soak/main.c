/* zeno-soak: rounds of random play, on each generated kind of level and each given map in turn. */
#include "map/map_file.h"
#include "program/flags.h"
#include "soak/crossing.h"
#include "soak/levels.h"
#include "soak/round.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUND_STEPS = 10000,
    MOST_MAPS = 64,
    MOST_FAULTS = 40,
    THRESHOLDS = LEVEL_KIND_COUNT, /* the kind that is walked across, and not played at random */
    MOVERS,                        /* any of the played kinds, with movers in it */
    KIND_COUNT,
};

typedef struct soak_options {
    uint32_t steps;
    uint32_t seed;
    uint32_t traced_steps;
    const char *level;
} soak_options;

/* A generated level has no map. */
typedef struct soak_level {
    const char *name;
    uint32_t kind;
    zeno_map *map;
    reference *second_opinion;
} soak_level;

typedef struct soak {
    soak_options options;
    soak_level levels[KIND_COUNT + MOST_MAPS];
    uint32_t level_count;
    uint64_t steps, moving_steps, airborne_steps, jumps, knockbacks, pushes, riding_steps, crushes;
    uint32_t faults;
} soak;

static const zeno_flag FLAGS[] = {
    {"--steps", "N", ZENO_FLAG_WHOLE, offsetof(soak_options, steps), "Steps in all (default 1000000)", .least = 1,
     .most = 4e9},
    {"--seed", "N", ZENO_FLAG_WHOLE, offsetof(soak_options, seed), "The first round's seed (default 1)", .most = 4e9},
    {"--level", "NAME", ZENO_FLAG_TEXT, offsetof(soak_options, level),
     .help = "Play only this kind of level, or this one of the maps"},
    {"--trace", "N", ZENO_FLAG_WHOLE, offsetof(soak_options, traced_steps), "Print each round's last N steps",
     .most = ROUND_STEPS},
};

static const char *kind_name(uint32_t kind)
{
    return kind == THRESHOLDS ? "thresholds" : kind == MOVERS ? "movers" : level_kind_name(kind);
}

static bool is_wanted(const soak *run, const char *name)
{
    return run->options.level == NULL || strcmp(run->options.level, name) == 0;
}

static bool list_levels(soak *run, char *const *paths, int path_count, zeno_error *error)
{
    if (path_count > MOST_MAPS)
        return zeno_fail(error, "%d maps were given; the most is %d", path_count, MOST_MAPS);
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        if (is_wanted(run, kind_name(kind)))
            run->levels[run->level_count++] = (soak_level){.name = kind_name(kind), .kind = kind};
    for (int i = 0; i < path_count; i++) {
        if (!is_wanted(run, paths[i]))
            continue;
        soak_level *level = &run->levels[run->level_count++];
        *level = (soak_level){.name = paths[i], .map = zeno_map_load(paths[i], error)};
        if (level->map == NULL)
            return false;
        if (level->map->mesh.triangle_count == 0)
            return zeno_fail(error, "%s has no triangles", paths[i]);
        level->second_opinion = reference_create(&level->map->mesh);
    }
    return run->level_count > 0 ||
           zeno_fail(error, "--level is %s; it must be a kind of level or one of the maps given", run->options.level);
}

static round_result play_level(const soak_level *level, round_options options)
{
    static level_mesh storage;
    if (level->map != NULL) {
        options.mesh = &level->map->mesh;
        options.collision = level->map->collision;
        options.map = level->second_opinion;
        return round_play(&options);
    }
    if (level->kind == THRESHOLDS)
        return crossings_play(&storage, &options);
    options.has_movers = level->kind == MOVERS;
    uint32_t kind = options.has_movers ? (uint32_t)(options.seed % LEVEL_KIND_COUNT) : level->kind;
    zeno_triangle_mesh mesh = level_generate(&storage, kind, options.seed);
    zeno_collision *collision = zeno_collision_create(&mesh, ZENO_SIMD_BEST);
    reference *map = reference_create(&mesh);
    if (collision == NULL)
        abort();
    options.mesh = &mesh;
    options.collision = collision;
    options.map = map;
    round_result result = round_play(&options);
    reference_destroy(map);
    zeno_collision_destroy(collision);
    return result;
}

static void record(soak *run, const soak_level *level, uint64_t seed, round_result result)
{
    run->steps += result.steps;
    run->moving_steps += result.moving_steps;
    run->airborne_steps += result.airborne_steps;
    run->jumps += result.jumps;
    run->knockbacks += result.knockbacks;
    run->riding_steps += result.riding_steps;
    run->crushes += result.crushes;
    run->pushes += result.pushes;
    if (result.found == FAULT_NONE && result.steps > 0)
        return;
    run->faults++;
    printf("%s, seed %" PRIu64 ", tick %u: %s\n", level->name, seed, result.steps,
           result.steps > 0 ? fault_text(result.found) : "found no place for the player");
    printf("  rerun: zeno-soak %s%s--level %s --seed %" PRIu64 " --steps %u --trace 10\n",
           level->map != NULL ? level->name : "", level->map != NULL ? " " : "", level->name, seed,
           result.steps > 0 ? result.steps : 1);
    fflush(stdout);
}

static void play_rounds(soak *run)
{
    assert(run->level_count > 0);
    for (uint32_t round = 0; run->steps < run->options.steps && run->faults < MOST_FAULTS; round++) {
        const soak_level *level = &run->levels[round % run->level_count];
        uint64_t left = run->options.steps - run->steps;
        round_options options = {.seed = (uint64_t)run->options.seed + round,
                                 .steps = left < ROUND_STEPS ? (uint32_t)left : ROUND_STEPS,
                                 .traced_steps = run->options.traced_steps};
        record(run, level, options.seed, play_level(level, options));
    }
    printf("%" PRIu64 " steps (%" PRIu64 " moving, %" PRIu64 " in the air, %" PRIu64 " riding), %" PRIu64
           " jumps, %" PRIu64 " knockbacks, %" PRIu64 " pushes, %" PRIu64 " crushes: %u faults\n",
           run->steps, run->moving_steps, run->airborne_steps, run->riding_steps, run->jumps, run->knockbacks,
           run->pushes, run->crushes, run->faults);
}

static void print_levels(FILE *stream)
{
    fputs("\nMap files go before the flags. Kinds of level:", stream);
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        fprintf(stream, " %s", kind_name(kind));
    fputc('\n', stream);
}

int main(int count, char **arguments)
{
    static soak run = {.options = {.steps = 1000000, .seed = 1}};
    int path_count = 0;
    while (1 + path_count < count && arguments[1 + path_count][0] != '-')
        path_count++;
    zeno_command_line line = {
        .program = "zeno-soak",
        .subcommand = "[MAP]...",
        .summary = "Plays the controller at random, and checks every tick against a reference.",
        .groups = {{"Options", FLAGS, ZENO_ROWS(FLAGS), &run.options}},
        .print_more_help = print_levels,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1 - path_count, arguments + 1 + path_count, &exit_code))
        return (int)exit_code;

    zeno_error error;
    if (list_levels(&run, arguments + 1, path_count, &error)) {
        play_rounds(&run);
        exit_code = run.faults > 0 ? ZENO_EXIT_FAILED : ZENO_EXIT_DONE;
    } else {
        fprintf(stderr, "zeno-soak: %s\n", error.message);
        exit_code = ZENO_EXIT_BAD_INPUT;
    }
    for (uint32_t i = 0; i < run.level_count; i++) {
        reference_destroy(run.levels[i].second_opinion);
        zeno_map_destroy(run.levels[i].map);
    }
    return (int)exit_code;
}
