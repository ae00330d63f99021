#include "soak/levels.h"

static const double ROOM_REACH = 6;
static const double ROOM_HEIGHT = 9;

static double between(builder *level, double least, double most)
{
    return zeno_random_between(&level->random, least, most);
}

static point any_offset(builder *level, double reach)
{
    point offset;
    offset.x = between(level, -reach, reach);
    offset.y = between(level, -reach, reach);
    offset.z = between(level, -reach, reach);
    return offset;
}

static point any_heading(builder *level)
{
    return point_heading(between(level, 0, 2 * M_PI));
}

static void add_block(builder *level, point corner, point size)
{
    const point sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int i = 0; i < 3; i++) {
        builder_add_sheet(level, corner, sides[(i + 1) % 3], sides[(i + 2) % 3]);
        builder_add_sheet(level, point_plus(corner, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3]);
    }
}

/* Some lean over the floor, and so narrow the room from above. */
static void add_wedge(builder *level, point at)
{
    point heading = any_heading(level);
    point width = point_along((point){0}, (point){-heading.z, 0, heading.x}, between(level, 0.3, 3));
    double angle = between(level, 0.05, 1.55);
    double length = between(level, 0.3, 4);
    point rise = {0, length * sin(angle), 0};
    point back = point_along(at, heading, length * cos(angle));
    point top = point_plus(back, rise);
    builder_add_sheet(level, at, point_minus(top, at), width);
    if (zeno_random_chance(&level->random, 0.3))
        return;
    builder_add_sheet(level, back, rise, width);
    builder_add_triangle(level, at, back, top);
    builder_add_triangle(level, point_plus(at, width), point_plus(back, width), point_plus(top, width));
}

/* Two walls of no thickness, as low as a kerb or higher than a jump, and not always upright. */
static void add_corner(builder *level, point at)
{
    double heading = between(level, 0, 2 * M_PI);
    double opening = any_size(&level->random, 0.02, 2.8);
    double height = any_size(&level->random, 0.1, 6);
    point lean =
        any_offset(level, zeno_random_chance(&level->random, 0.5) ? 0 : any_size(&level->random, 0.001, 0.5) * height);
    for (int side = 0; side < 2; side++)
        builder_add_sheet(level, at, point_along((point){0}, point_heading(heading + side * opening), 6),
                          point_raised(lean, height));
}

/* Needles, triangles with no area at all, and loose shards. */
static void add_slivers(builder *level, point at)
{
    for (int i = 0; i < 4; i++) {
        point start = point_raised(point_plus(at, any_offset(level, 1)), 0.7);
        point tip = point_plus(start, any_offset(level, 2.5));
        double width = i == 0 ? 0 : i == 1 ? 2 : any_size(&level->random, 1e-6, 0.05);
        builder_add_triangle(level, start, tip, point_plus(start, any_offset(level, width)));
    }
}

/* A floor or a slope in strips, each cut at other places than its neighbours and a hair out of line with them. */
static void add_junctions(builder *level, point at)
{
    double angle = zeno_random_chance(&level->random, 0.3) ? 0 : between(level, 0, M_PI / 2);
    point up = {0.6 * cos(angle), 0.6 * sin(angle), 0};
    double error = any_size(&level->random, 1e-6, 0.005);
    for (int strip = 0; strip < 4; strip++) {
        uint32_t cuts = 1 + zeno_random_below(&level->random, 4);
        point width = {0, 0, 3.0 / cuts};
        for (uint32_t cut = 0; cut < cuts; cut++) {
            point corner = point_along(point_along(at, up, strip), width, cut);
            builder_add_sheet(level, point_plus(corner, any_offset(level, error)), up, width);
        }
    }
}

static void add_boxes(builder *level, point at)
{
    for (int i = 0; i < 2; i++) {
        point size = any_offset(level, 2.5);
        size.y = any_size(&level->random, 0.01, 2);
        add_block(level, point_raised(at, i == 0 ? 0 : between(level, 0, 2)), size);
        at = point_along(at, any_heading(level), any_size(&level->random, 0.001, 1));
    }
}

/* From 20 m to 8 km long, as far as a map's limits allow. */
static void add_long_triangle(builder *level, point at)
{
    point way = point_raised(any_heading(level), between(level, -0.3, 0.3));
    double reach = any_size(&level->random, 10, level->origin.y == 0 ? 4000 : 80);
    point middle = point_raised(at, between(level, 0, 1));
    point end = point_along(middle, way, reach);
    point width = any_offset(level, any_size(&level->random, 0.001, 3));
    builder_add_triangle(level, point_along(middle, way, -reach), end, point_plus(end, width));
}

/* Rough ground, with pits and crests on both sides of the slope limit. */
static void add_crags(builder *level, point at)
{
    enum {
        SIDE = 5
    };
    double cell = any_size(&level->random, 0.15, 1.2);
    double roughness = between(level, 0.2, 3);
    point grid[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            grid[row][column] = point_plus(at, (point){cell * row, between(level, 0, cell * roughness), cell * column});
            if (row == 0 || column == 0)
                continue;
            builder_add_triangle(level, grid[row - 1][column - 1], grid[row][column - 1], grid[row][column]);
            builder_add_triangle(level, grid[row - 1][column - 1], grid[row - 1][column], grid[row][column]);
        }
    }
}

static void add_stairs(builder *level, point at)
{
    double rise = between(level, 0.05, 0.4);
    double tread = between(level, 0.05, 0.6);
    bool has_treads = zeno_random_chance(&level->random, 0.8);
    for (int step = 0; step < 6; step++) {
        point corner = point_plus(at, (point){tread * step, rise * step, 0});
        builder_add_sheet(level, corner, (point){0, rise, 0}, (point){0, 0, 2});
        if (has_treads)
            builder_add_sheet(level, point_raised(corner, rise), (point){tread, 0, 0}, (point){0, 0, 2});
    }
}

static void add_anything(builder *level, point at);

static const struct {
    const char *name;
    void (*add)(builder *level, point at);
    int count;
} KINDS[LEVEL_KIND_COUNT] = {
    {"wedges", add_wedge, 16},       {"corners", add_corner, 7}, {"slivers", add_slivers, 14},
    {"junctions", add_junctions, 7}, {"boxes", add_boxes, 10},   {"long-triangles", add_long_triangle, 14},
    {"crags", add_crags, 6},         {"stairs", add_stairs, 7},  {"mixed", add_anything, 16},
};

static void add_anything(builder *level, point at)
{
    KINDS[zeno_random_below(&level->random, LEVEL_KIND_COUNT - 1)].add(level, at);
}

const char *level_kind_name(uint32_t kind)
{
    return KINDS[kind].name;
}

zeno_triangle_mesh level_generate(level_mesh *storage, uint32_t kind, uint64_t seed)
{
    builder level = {.storage = storage, .random = {~seed}, .east = {1, 0, 0}};
    if (zeno_random_chance(&level.random, 0.5)) {
        point side = any_offset(&level, 1);
        level.origin = (point){copysign(4000, side.x), copysign(4000, side.y), copysign(4000, side.z)};
    }
    if (zeno_random_chance(&level.random, 0.5))
        level.east = any_heading(&level);

    add_block(&level, (point){-ROOM_REACH, 0, -ROOM_REACH}, (point){2 * ROOM_REACH, ROOM_HEIGHT, 2 * ROOM_REACH});
    for (int i = 0; i < KINDS[kind].count; i++) {
        point at = any_offset(&level, ROOM_REACH - 1);
        KINDS[kind].add(&level, (point){at.x, 0, at.z});
    }
    return builder_mesh(&level);
}
