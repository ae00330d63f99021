/* Times one character-step in Zeno and in Bullet, and on the standard terrain shows how Zeno copes with larger maps
 * and with long thin triangles. */
#include "bench/crowd_movers.h"
#include "bench/floors.h"
#include "bench/map_loading.h"
#include "bench/roaming.h"
#include "bench/terrain.h"
#include "map/map_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RUNS = 99,
    MOST_CELLS = 2000,
    TENFOLD_CELLS = 810,
    MILLION_TRIANGLE_CELLS = 708,
    EXIT_USAGE = 2,
};

typedef enum row_kind {
    FASTEST,
    PORTABLE,
    WIDER,
    DENSER,
    BULLET,
    ROW_COUNT,
} row_kind;

typedef struct row {
    const char *name;
    const crowd_engine *engine;
    const zeno_triangle_mesh *mesh; /* NULL for a row that is not run */
    roaming_drop drop;
    roaming *run;
    double step_nanoseconds[MOST_RUNS];
    roaming_result result;
} row;

static const char USAGE[] =
    "usage: zeno-bench-controller [MAP] [--runs N] [--cells N] [--floors] [--movers] [--no-bullet]\n"
    "  MAP          a map file, in place of the terrain\n"
    "  --runs N     how many runs to take the median of, from 1 to 99 (5)\n"
    "  --cells N    time only the terrain, with from 1 to 2000 cells along its side\n"
    "  --floors     time only the floors of long thin triangles\n"
    "  --movers     time only the cost of movers\n"
    "  --no-bullet  time Zeno alone\n";

typedef struct options {
    const char *map_path;
    uint32_t runs;
    uint32_t cells; /* 0 unless chosen */
    bool only_floors;
    bool only_movers;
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
        else if (strcmp(argument, "--floors") == 0)
            chosen->only_floors = true;
        else if (strcmp(argument, "--movers") == 0)
            chosen->only_movers = true;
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

static int by_value(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0.0) - (difference < 0.0);
}

static double median(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

/* One run of Bullet's outlasts all of Zeno's together, so it makes one, and a turn of its is a share of that. */
static bool take_turn(row *timed, uint32_t turn, uint32_t turns)
{
    uint32_t parts = timed->engine == &BULLET_CROWD ? turns : 1;
    uint32_t part = turn % parts;
    if (part == 0)
        timed->run = roaming_start(timed->engine, timed->mesh, timed->drop);
    if (timed->run == NULL)
        return false;
    uint32_t ticks = ROAMING_TIMED_TICKS * (part + 1) / parts - ROAMING_TIMED_TICKS * part / parts;
    timed->step_nanoseconds[turn] = roaming_advance(timed->run, ticks);
    if (part + 1 == parts)
        timed->result = roaming_finish(timed->run);
    return true;
}

static void print_rows(const row rows[ROW_COUNT], const double nanoseconds[ROW_COUNT])
{
    printf("%-22s %9s %8s %10s %9s %10s %9s %10s\n", "", "triangles", "ns/step", "vs Bullet", "grounded", "level m/s",
           "respawns", "set-up ms");
    for (row_kind i = FASTEST; i < ROW_COUNT; i++) {
        if (rows[i].mesh == NULL)
            continue;
        char ratio[32] = "-";
        if (rows[i].mesh == rows[BULLET].mesh)
            snprintf(ratio, sizeof ratio, "%.1fx", nanoseconds[BULLET] / nanoseconds[i]);
        const roaming_result *result = &rows[i].result;
        printf("%-22s %9u %8.0f %10s %9.2f %10.2f %9u %10.0f\n", rows[i].name, rows[i].mesh->triangle_count,
               nanoseconds[i], ratio, result->grounded_share, result->mean_level_speed, result->respawns,
               result->set_up_milliseconds);
    }
}

/* The rows take turns, so that a change in the machine's load falls on all of them. The larger meshes may be NULL. */
static bool time_steps(const zeno_triangle_mesh *mesh, const zeno_triangle_mesh *wider,
                       const zeno_triangle_mesh *denser, const options *chosen, double nanoseconds[ROW_COUNT],
                       zeno_error *error)
{
    const char *name = chosen->map_path != NULL ? chosen->map_path : "the terrain";
    if (!roaming_has_ground(mesh))
        return zeno_fail(error, "%s: no walkable triangle faces up, so there is nowhere to start", name);
    printf("Controller: %d capsules for %d ticks on %s, median of %u\n", CROWD_SIZE, ROAMING_TIMED_TICKS, name,
           chosen->runs);
    fflush(stdout);

    row rows[ROW_COUNT] = {
        [FASTEST] = {FASTEST_CROWD.name, &FASTEST_CROWD, .mesh = mesh},
        [PORTABLE] = {PORTABLE_CROWD.name, &PORTABLE_CROWD, .mesh = mesh},
        [WIDER] = {"Zeno, 10x the area", &FASTEST_CROWD, .mesh = wider},
        [DENSER] = {"Zeno, 10x the density", &FASTEST_CROWD, .mesh = denser},
        [BULLET] = {BULLET_CROWD.name, &BULLET_CROWD, .mesh = chosen->with_bullet ? mesh : NULL},
    };
    for (uint32_t turn = 0; turn < chosen->runs; turn++)
        for (row_kind i = FASTEST; i < ROW_COUNT; i++)
            if (rows[i].mesh != NULL && !take_turn(&rows[i], turn, chosen->runs))
                return zeno_fail(error, "out of memory");
    for (row_kind i = FASTEST; i < ROW_COUNT; i++)
        nanoseconds[i] = median(rows[i].step_nanoseconds, chosen->runs);
    print_rows(rows, nanoseconds);
    return true;
}

static void print_target(const char *what, double value, bool at_most, double target)
{
    bool met = at_most ? value <= target : value >= target;
    printf("%-42s %6.2f  %-8s %4g  %s\n", what, value, at_most ? "at most" : "at least", target,
           met ? "met" : "MISSED");
}

/* Each floor is compared with a grid of about as many triangles. */
static bool time_floors(uint32_t triangles, uint32_t runs, zeno_error *error)
{
    static const char *const NAMES[FLOOR_CUT_COUNT] = {"Grid", "Polygon", "Centre fan", "Corner fan", "Strips"};
    zeno_triangle_mesh meshes[FLOOR_CUT_COUNT];
    row rows[FLOOR_CUT_COUNT];
    bool timed = true;
    for (floor_cut cut = FLOOR_GRID; cut < FLOOR_CUT_COUNT; cut++) {
        meshes[cut] = floor_create(cut, triangles);
        rows[cut] = (row){NAMES[cut], &FASTEST_CROWD, .mesh = &meshes[cut], .drop = ROAMING_BY_AREA};
        timed &= meshes[cut].vertices != NULL;
    }
    for (uint32_t turn = 0; turn < runs; turn++)
        for (floor_cut cut = FLOOR_GRID; cut < FLOOR_CUT_COUNT; cut++)
            timed = timed && take_turn(&rows[cut], turn, runs);
    for (floor_cut cut = FLOOR_POLYGON; timed && cut < FLOOR_CUT_COUNT; cut++) {
        char what[64];
        snprintf(what, sizeof what, "%s of %u triangles, over a grid", NAMES[cut], triangles);
        print_target(what, median(rows[cut].step_nanoseconds, runs) / median(rows[FLOOR_GRID].step_nanoseconds, runs),
                     true, 2.0);
    }
    for (floor_cut cut = FLOOR_GRID; cut < FLOOR_CUT_COUNT; cut++)
        floor_destroy(&meshes[cut]);
    return timed || zeno_fail(error, "out of memory");
}

static bool time_all_floors(uint32_t runs, zeno_error *error)
{
    return time_floors(64, runs, error) && time_floors(1024, runs, error) && time_floors(4096, runs, error);
}

static bool time_movers(uint32_t runs, zeno_error *error)
{
    zeno_triangle_mesh terrain = zeno_terrain_create(ZENO_TERRAIN_METRES);
    row rows[] = {
        {.engine = &BODY_CROWD}, {.engine = &BYSTANDER_CROWD}, {.engine = &LIFT_CROWD}, {.engine = &TURNTABLE_CROWD}};
    const size_t count = sizeof rows / sizeof *rows;
    bool timed = terrain.vertices != NULL;
    for (size_t i = 0; timed && i < runs * count; i++) {
        rows[i % count].mesh = &terrain;
        timed = take_turn(&rows[i % count], (uint32_t)(i / count), runs);
    }
    zeno_terrain_destroy(&terrain);
    if (!timed)
        return zeno_fail(error, "out of memory");

    double nanoseconds[sizeof rows / sizeof *rows];
    printf("\n%-22s %8s %9s %7s %10s\n", "", "ns/step", "grounded", "riding", "level m/s");
    for (size_t i = 0; i < count; i++) {
        const roaming_result *result = &rows[i].result;
        nanoseconds[i] = median(rows[i].step_nanoseconds, runs);
        printf("%-22s %8.0f %9.2f %7.2f %10.2f\n", rows[i].engine->name, nanoseconds[i], result->grounded_share,
               result->riding_share, result->mean_level_speed);
    }
    print_target("Step near none of 200 movers, over none", nanoseconds[1] / nanoseconds[0], true, 1.15);
    print_target("Step on a lift, over a walker's", nanoseconds[2] / nanoseconds[0], true, 2.0);
    print_target("Step on a turntable, over a walker's", nanoseconds[3] / nanoseconds[0], true, 2.0);
    return true;
}

static bool time_targets(const options *chosen, zeno_error *error)
{
    zeno_triangle_mesh standard = zeno_terrain_create(ZENO_TERRAIN_METRES);
    zeno_triangle_mesh wider = zeno_terrain_create_over(TENFOLD_CELLS, TENFOLD_CELLS);
    zeno_triangle_mesh denser = zeno_terrain_create(TENFOLD_CELLS);
    zeno_triangle_mesh million = zeno_terrain_create_over(MILLION_TRIANGLE_CELLS, MILLION_TRIANGLE_CELLS);
    double nanoseconds[ROW_COUNT] = {0};
    double load_seconds[MOST_RUNS];
    bool made = standard.vertices && wider.vertices && denser.vertices && million.vertices;
    bool timed = (made || zeno_fail(error, "out of memory")) &&
                 time_steps(&standard, &wider, &denser, chosen, nanoseconds, error) &&
                 time_map_loading(&million, chosen->runs, load_seconds, error);
    if (timed) {
        putchar('\n');
        if (chosen->with_bullet)
            print_target("Bullet's step over Zeno's", nanoseconds[BULLET] / nanoseconds[FASTEST], false, 60.0);
        print_target("Step on 10x the area, over the standard", nanoseconds[WIDER] / nanoseconds[FASTEST], true, 1.5);
        print_target("Step on 10x the density, over the standard", nanoseconds[DENSER] / nanoseconds[FASTEST], true,
                     1.5);
        print_target("Seconds to load a million triangles", median(load_seconds, chosen->runs), true, 1.0);
    }
    zeno_terrain_destroy(&standard);
    zeno_terrain_destroy(&wider);
    zeno_terrain_destroy(&denser);
    zeno_terrain_destroy(&million);
    return timed;
}

static bool time_chosen(const options *chosen, zeno_error *error)
{
    double nanoseconds[ROW_COUNT];
    if (chosen->map_path != NULL) {
        zeno_map *map = zeno_map_load(chosen->map_path, error);
        bool timed = map != NULL && time_steps(&map->mesh, NULL, NULL, chosen, nanoseconds, error);
        zeno_map_destroy(map);
        return timed;
    }
    if (chosen->only_floors)
        return time_all_floors(chosen->runs, error);
    if (chosen->only_movers)
        return time_movers(chosen->runs, error);
    if (chosen->cells == 0)
        return time_targets(chosen, error) && time_all_floors(chosen->runs, error) && time_movers(chosen->runs, error);
    zeno_triangle_mesh terrain = zeno_terrain_create(chosen->cells);
    bool timed = time_steps(&terrain, NULL, NULL, chosen, nanoseconds, error);
    zeno_terrain_destroy(&terrain);
    return timed;
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--help") == 0)
        return fputs(USAGE, stdout) < 0;
    options chosen = {.runs = 5, .with_bullet = true};
    if (!read_options(arguments + 1, &chosen))
        return EXIT_USAGE;
    zeno_error error;
    if (time_chosen(&chosen, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
