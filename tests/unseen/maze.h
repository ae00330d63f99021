/* A roofed level of rooms and corridors, 90 m across, from boxes that overlap. Some walls have a narrow slit. */
#ifndef ZENO_TESTS_UNSEEN_MAZE_H
#define ZENO_TESTS_UNSEEN_MAZE_H

#include "map/geometry.h"

zeno_map *maze_create(uint64_t seed);

/* The boxes, turned together about the y axis, with one spawn at the origin if none is given. Aborts on failure. */
zeno_map *map_of_boxes(const zeno_box *boxes, uint32_t count, double yaw_degrees, const zeno_spawn *spawns,
                       uint32_t spawn_count);

#endif
