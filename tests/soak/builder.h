/* Collects the triangles of a generated level, which is drawn up in a frame of its own and then turned and moved. */
#ifndef ZENO_TESTS_SOAK_BUILDER_H
#define ZENO_TESTS_SOAK_BUILDER_H

#include "base/random.h"
#include "sim/collision/collision.h"
#include "soak/point.h"

enum {
    LEVEL_MOST_TRIANGLES = 2048
};

typedef struct level_mesh {
    zeno_vector corners[3 * LEVEL_MOST_TRIANGLES];
    uint32_t indices[3 * LEVEL_MOST_TRIANGLES];
} level_mesh;

typedef struct builder {
    level_mesh *storage;
    uint32_t corner_count;
    zeno_random random;
    point origin;
    point east;
} builder;

/* As likely to be in one decade as in another. */
double any_size(zeno_random *random, double least, double most);

/* From the level's own frame to the world's, and back. */
point builder_to_world(const builder *level, point place);
point builder_from_world(const builder *level, point place);

void builder_add_triangle(builder *level, point a, point b, point c);
void builder_add_sheet(builder *level, point corner, point side, point other_side);
zeno_triangle_mesh builder_mesh(const builder *level);

#endif
