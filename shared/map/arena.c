/* The tables describe one quarter of the arena, which is then turned into the other three. */
#include "map/arena.h"

#include "map/geometry.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

#define KEEP_HEIGHT 3.0
#define STAIR_RISE 0.25
#define STAIR_TREAD 0.5

typedef struct block {
    double least_x, most_x, least_z, most_z, bottom, top;
} block;

/* It rises from the floor to the bastion's height, ending in an edge of `width` whose middle is at x, z. */
typedef struct ramp {
    double x, z, width, slope_degrees, yaw_degrees;
} ramp;

static const block BLOCKS[] = {
    /* The floor, around a bottomless pit just off the keep's corner. */
    {0, 41, 0, 8, -4, 0},
    {0, 8, 8, 14, -4, 0},
    {14, 41, 8, 14, -4, 0},
    {0, 41, 14, 41, -4, 0},
    /* The outer wall, and a bastion in its corner. */
    {-40, 41, 40, 41, 0, 8},
    {30, 40, 30, 40, 0, KEEP_HEIGHT},
    {33, 35, 33, 35, KEEP_HEIGHT, KEEP_HEIGHT + 1.3},
    /* The keep, with a dais and a spire. Its parapets leave the corners open above the pits. */
    {0, 6, 0, 6, 0, KEEP_HEIGHT},
    {0, 2.5, 0, 2.5, KEEP_HEIGHT, KEEP_HEIGHT + 0.25},
    {0, 0.6, 0, 0.6, KEEP_HEIGHT + 0.25, 11},
    {2, 4, 5.5, 6, KEEP_HEIGHT, KEEP_HEIGHT + 1.2},
    {-4, -2, 5.5, 6, KEEP_HEIGHT, KEEP_HEIGHT + 1.2},
    /* Three ledges: one to walk onto, one too high from the floor, and one to jump onto that leads up to it. */
    {-6, -2, 21, 24, 0, 0.25},
    {-2, 2, 21, 24, 0, 1.2},
    {2, 6, 21, 24, 0, 0.8},
    /* A gallery whose ceiling stops lobs and jumps, and two crates that lead to its roof. */
    {-8, 8, 35, 40, 2.2, 2.4},
    {-8, -7.4, 35, 35.6, 0, 2.2},
    {7.4, 8, 35, 35.6, 0, 2.2},
    {-12, -10, 37, 40, 0, 0.8},
    {-10, -8, 37, 40, 0, 1.6},
};

static const zeno_box COVER[] = {
    {{21, 0.75, 21}, {6, 1.5, 0.6}, {0, 45, 0}},
    {{0, 0.75, 30}, {5, 1.5, 0.6}, {0, 0, 0}},
    {{13, 2, 28}, {1.5, 4, 1.5}, {0, 45, 0}},
    {{28, 2, 13}, {1.5, 4, 1.5}, {0, 45, 0}},
};

/* Two ways up each bastion, and a slide that only leads down. */
static const ramp RAMPS[] = {
    {30, 38, 4, 30, 0},
    {38, 30, 4, 45, -90},
    {30, 33, 4, 55, 0},
};

/* Each is also mirrored in the diagonal. */
static const float SPAWNS[][2] = {{4, 17}, {11, 18}, {16, 23}, {8, 26}, {6, 32}, {13, 34}, {20, 33}, {25, 29}};

static const uint32_t RAMP_TRIANGLES[][3] = {{0, 3, 5}, {0, 5, 2}, {0, 2, 1}, {3, 4, 5},
                                             {1, 2, 5}, {1, 5, 4}, {0, 1, 4}, {0, 4, 3}};

enum {
    QUARTERS = 4,
    STAIR_COUNT = 11, /* the keep itself is the last step */
    SHAPES_IN_QUARTER = COUNT_OF(BLOCKS) + COUNT_OF(COVER) + COUNT_OF(RAMPS) + STAIR_COUNT,
    SPAWN_COUNT = COUNT_OF(SPAWNS) * 2 * QUARTERS,
};

static zeno_position turned(zeno_position point, double yaw_degrees)
{
    return zeno_rotated(point, (zeno_position){0, yaw_degrees, 0});
}

static void add_box(zeno_geometry *geometry, zeno_box box, double quarter_degrees)
{
    box.center = turned(box.center, quarter_degrees);
    box.rotation_degrees.y += quarter_degrees;
    zeno_geometry_add_box(geometry, &box);
}

static void add_block(zeno_geometry *geometry, block b, double quarter_degrees)
{
    zeno_box box = {.center = {(b.least_x + b.most_x) / 2, (b.bottom + b.top) / 2, (b.least_z + b.most_z) / 2},
                    .size = {b.most_x - b.least_x, b.top - b.bottom, b.most_z - b.least_z}};
    add_box(geometry, box, quarter_degrees);
}

static void add_ramp(zeno_geometry *geometry, const ramp *wedge, double quarter_degrees)
{
    zeno_position uphill = zeno_rotated((zeno_position){1, 0, 0}, (zeno_position){0, 0, wedge->slope_degrees});
    const double profile[3][2] = {{-KEEP_HEIGHT * uphill.x / uphill.y, 0}, {0, 0}, {0, KEEP_HEIGHT}};
    uint32_t first = geometry->vertex_count;
    for (size_t i = 0; i < 6; i++) {
        zeno_position corner = {profile[i % 3][0], profile[i % 3][1], wedge->width * (i < 3 ? -0.5 : 0.5)};
        corner = turned(corner, wedge->yaw_degrees);
        corner = (zeno_position){corner.x + wedge->x, corner.y, corner.z + wedge->z};
        zeno_geometry_add_vertex(geometry, turned(corner, quarter_degrees));
    }
    for (size_t i = 0; i < COUNT_OF(RAMP_TRIANGLES); i++)
        zeno_geometry_add_triangle(geometry, first, RAMP_TRIANGLES[i]);
}

static void add_quarter(zeno_geometry *geometry, double quarter_degrees)
{
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++)
        add_block(geometry, BLOCKS[i], quarter_degrees);
    for (size_t i = 0; i < COUNT_OF(COVER); i++)
        add_box(geometry, COVER[i], quarter_degrees);
    for (size_t i = 0; i < COUNT_OF(RAMPS); i++)
        add_ramp(geometry, &RAMPS[i], quarter_degrees);
    for (int step = 0; step < STAIR_COUNT; step++) {
        double back = 6 + step * STAIR_TREAD;
        add_block(geometry, (block){-2, 2, back, back + STAIR_TREAD, 0, KEEP_HEIGHT - (step + 1) * STAIR_RISE},
                  quarter_degrees);
    }
}

/* The whole degree that looks most nearly at the middle; a search needs no arctangent. */
static float yaw_toward_middle(zeno_position from)
{
    int best = 0;
    double best_reach = 0.0;
    for (int yaw = 0; yaw < 360; yaw++) {
        zeno_position behind = turned((zeno_position){0, 0, 1}, yaw);
        double reach = behind.x * from.x + behind.z * from.z;
        if (reach > best_reach) {
            best_reach = reach;
            best = yaw;
        }
    }
    return (float)best;
}

/* Neighbours in the list are in different quarters. */
static zeno_spawn spawn_at(size_t index)
{
    const float *place = SPAWNS[index / QUARTERS / 2];
    size_t mirrored = index / QUARTERS % 2;
    zeno_position position = {(double)place[mirrored], 0, (double)place[1 - mirrored]};
    position = turned(position, 90.0 * (double)(index % QUARTERS));
    return (zeno_spawn){{(float)position.x, 0, (float)position.z}, yaw_toward_middle(position)};
}

zeno_map *zeno_arena_create(zeno_error *error)
{
    static const zeno_marker keep = {"keep", {0, (float)(KEEP_HEIGHT + 0.25), 0}, 0};
    zeno_spawn spawns[SPAWN_COUNT];
    for (size_t i = 0; i < SPAWN_COUNT; i++)
        spawns[i] = spawn_at(i);

    zeno_geometry geometry = {0};
    zeno_map *map = NULL;
    const uint32_t shapes = QUARTERS * SHAPES_IN_QUARTER;
    if (zeno_geometry_reserve(&geometry, shapes * ZENO_BOX_VERTICES, shapes * ZENO_BOX_TRIANGLES, error)) {
        for (int quarter = 0; quarter < QUARTERS; quarter++)
            add_quarter(&geometry, 90.0 * quarter);
        zeno_triangle_mesh mesh = zeno_geometry_mesh(&geometry);
        map = zeno_map_create(&mesh, spawns, SPAWN_COUNT, &keep, 1, error);
    }
    zeno_geometry_free(&geometry);
    return map;
}
