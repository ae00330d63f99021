#include "unseen/maze.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 6,
    ROOMS = SIDE * SIDE,
    MOST_BOXES = 2 + 4 * (SIDE + 1) * SIDE,
};

static const double ROOM = 15, HEIGHT = 5, DOORWAY = 3, SLIT = 0.2, YAW_DEGREES = 17;

zeno_map *map_of_boxes(const zeno_box *boxes, uint32_t count, double yaw_degrees, const zeno_spawn *spawns,
                       uint32_t spawn_count)
{
    zeno_error error;
    zeno_geometry geometry = {0};
    zeno_map *map = NULL;
    if (zeno_geometry_reserve(&geometry, count * ZENO_BOX_VERTICES, count * ZENO_BOX_TRIANGLES, &error)) {
        for (uint32_t i = 0; i < count; i++) {
            zeno_box box = boxes[i];
            box.center = zeno_rotated(box.center, (zeno_position){0, yaw_degrees, 0});
            box.rotation_degrees.y += yaw_degrees;
            zeno_geometry_add_box(&geometry, &box);
        }
        zeno_triangle_mesh mesh = zeno_geometry_mesh(&geometry);
        map = spawn_count > 0 ? zeno_map_create(&mesh, spawns, spawn_count, NULL, 0, &error)
                              : zeno_map_create(&mesh, &(zeno_spawn){0}, 1, NULL, 0, &error);
    }
    zeno_geometry_free(&geometry);
    if (map == NULL) {
        fprintf(stderr, "map_of_boxes: %s\n", error.message);
        abort();
    }
    return map;
}

static zeno_box wall(bool runs_along_x, double across, double from, double to)
{
    double middle = (from + to) / 2;
    return runs_along_x ? (zeno_box){.center = {middle, HEIGHT / 2, across}, .size = {to - from, HEIGHT + 0.2, 0.3}}
                        : (zeno_box){.center = {across, HEIGHT / 2, middle}, .size = {0.3, HEIGHT + 0.2, to - from}};
}

/* Returns how many boxes it added. */
static uint32_t add_wall(zeno_box *boxes, zeno_random *random, bool runs_along_x, int line, int room)
{
    double across = (line - SIDE / 2.0) * ROOM;
    double from = (room - SIDE / 2.0) * ROOM;
    uint32_t kind = line == 0 || line == SIDE ? 0 : zeno_random_below(random, 10);
    if (kind < 4) {
        boxes[0] = wall(runs_along_x, across, from - 0.1, from + ROOM + 0.1);
        return 1;
    }
    if (kind == 9)
        return 0;
    double gap = from + 1 + zeno_random_below(random, 100) / 10.0;
    boxes[0] = wall(runs_along_x, across, from - 0.1, gap);
    boxes[1] = wall(runs_along_x, across, gap + (kind == 4 ? SLIT : DOORWAY), from + ROOM + 0.1);
    return 2;
}

zeno_map *maze_create(uint64_t seed)
{
    zeno_random random = {seed};
    zeno_box boxes[MOST_BOXES] = {
        {.center = {0, -0.5, 0}, .size = {SIDE * ROOM + 2, 1, SIDE * ROOM + 2}},
        {.center = {0, HEIGHT + 0.5, 0}, .size = {SIDE * ROOM + 2, 1, SIDE * ROOM + 2}},
    };
    uint32_t count = 2;
    for (int line = 0; line <= SIDE; line++) {
        for (int room = 0; room < SIDE; room++) {
            count += add_wall(boxes + count, &random, true, line, room);
            count += add_wall(boxes + count, &random, false, line, room);
        }
    }
    zeno_spawn spawns[ROOMS];
    for (int i = 0; i < ROOMS; i++) {
        int row = i / SIDE;
        zeno_position middle = {(i % SIDE - (SIDE - 1) / 2.0) * ROOM, 0, (row - (SIDE - 1) / 2.0) * ROOM};
        middle = zeno_rotated(middle, (zeno_position){0, YAW_DEGREES, 0});
        spawns[i] = (zeno_spawn){.position = zeno_position_offset((zeno_position){0}, middle)};
    }
    return map_of_boxes(boxes, count, YAW_DEGREES, spawns, ROOMS);
}
