/* Times one character-step on both of Zeno's paths and in Bullet. */
#include "bench/roaming.h"
#include "bench/terrain.h"
#include "formats/map_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENGINE_COUNT = 3,
    MOST_RUNS = 99,
    MOST_CELLS = 2000,
    EXIT_USAGE = 2,
};

static const crowd_engine *const ENGINES[ENGINE_COUNT] = {&AVX2_CROWD, &PORTABLE_CROWD, &BULLET_CROWD};

static const char USAGE[] = "usage: zeno-bench-controller [MAP] [--runs N] [--cells N] [--no-bullet]\n"
                            "  MAP          a map file, in place of the terrain\n"
                            "  --runs N     how many runs to take the median of, from 1 to 99 (3)\n"
                            "  --cells N    cells along the terrain's side, from 1 to 2000 (256)\n"
                            "  --no-bullet  time Zeno alone\n";

typedef struct options {
    const char *map_path;
    uint32_t runs;
    uint32_t cells;
    bool with_bullet;
} options;

static bool read_count(const char *text, uint32_t most, uint32_t *count)
{
    char *end = NULL;
    unsigned long value = text != NULL ? strtoul(text, &end, 10) : 0;
    *count = (uint32_t)value;
    return value >= 1 && value <= most && *end == '\0';
}

static bool read_options(char **arguments, options *chosen)
{
    for (bool understood = true; *arguments != NULL; arguments++) {
        const char *argument = *arguments;
        if (strcmp(argument, "--runs") == 0)
            understood = read_count(*++arguments, MOST_RUNS, &chosen->runs);
        else if (strcmp(argument, "--cells") == 0)
            understood = read_count(*++arguments, MOST_CELLS, &chosen->cells);
        else if (strcmp(argument, "--no-bullet") == 0)
            chosen->with_bullet = false;
        else if (argument[0] != '-' && chosen->map_path == NULL)
            chosen->map_path = argument;
        else
            understood = false;
        if (!understood) {
            fprintf(stderr, "cannot use %s as given\n%s", argument, USAGE);
            return false;
        }
    }
    return true;
}

static int by_step_time(const void *a, const void *b)
{
    double difference = ((const roaming_result *)a)->step_nanoseconds - ((const roaming_result *)b)->step_nanoseconds;
    return (difference > 0.0) - (difference < 0.0);
}

static void print_row(const char *name, const roaming_result *result, double bullet_nanoseconds)
{
    if (result->step_nanoseconds == 0.0) {
        printf("%-15s not run\n", name);
        return;
    }
    char ratio[32] = "-";
    if (bullet_nanoseconds > 0.0)
        snprintf(ratio, sizeof ratio, "%.1fx", bullet_nanoseconds / result->step_nanoseconds);
    printf("%-15s %8.0f %10s %9.2f %10.2f %9u %10.0f\n", name, result->step_nanoseconds, ratio, result->grounded_share,
           result->mean_level_speed, result->respawns, result->set_up_milliseconds);
}

/* The engines take turns, so that a change in the machine's load falls on all of them. */
static int compare_engines(const zeno_triangle_mesh *mesh, const char *name, const options *chosen)
{
    if (!roaming_has_ground(mesh)) {
        fprintf(stderr, "%s: no walkable triangle faces up, so there is nowhere to start\n", name);
        return EXIT_FAILURE;
    }
    printf("Controller: %d capsules for %d ticks on %s (%u triangles), median of %u\n", CROWD_SIZE, ROAMING_TIMED_TICKS,
           name, mesh->triangle_count, chosen->runs);
    fflush(stdout);

    roaming_result results[ENGINE_COUNT][MOST_RUNS] = {0};
    for (uint32_t run = 0; run < chosen->runs; run++)
        for (int i = 0; i < ENGINE_COUNT; i++)
            if (chosen->with_bullet || ENGINES[i] != &BULLET_CROWD)
                roaming_run(ENGINES[i], mesh, &results[i][run]);
    for (int i = 0; i < ENGINE_COUNT; i++)
        qsort(results[i], chosen->runs, sizeof results[i][0], by_step_time);

    uint32_t median = chosen->runs / 2;
    printf("%-15s %8s %10s %9s %10s %9s %10s\n", "", "ns/step", "vs Bullet", "grounded", "level m/s", "respawns",
           "set-up ms");
    for (int i = 0; i < ENGINE_COUNT; i++)
        print_row(ENGINES[i]->name, &results[i][median], results[ENGINE_COUNT - 1][median].step_nanoseconds);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--help") == 0)
        return fputs(USAGE, stdout) < 0;
    options chosen = {.runs = 3, .cells = ZENO_TERRAIN_METRES, .with_bullet = true};
    if (!read_options(arguments + 1, &chosen))
        return EXIT_USAGE;

    if (chosen.map_path == NULL) {
        zeno_triangle_mesh terrain = zeno_terrain_create(chosen.cells);
        int status = compare_engines(&terrain, "the terrain", &chosen);
        zeno_terrain_destroy(&terrain);
        return status;
    }
    zeno_error error;
    zeno_map *map = zeno_map_load(chosen.map_path, &error);
    if (map == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    int status = compare_engines(&map->mesh, chosen.map_path, &chosen);
    zeno_map_destroy(map);
    return status;
}
