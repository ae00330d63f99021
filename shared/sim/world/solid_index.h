/* Finds the solids whose ranges meet a place. Each line of a wrapping grid has a bit for every solid that crosses it,
 * so a search is a few ANDs, and a mover costs nothing as it moves. */
#ifndef ZENO_SIM_WORLD_SOLID_INDEX_H
#define ZENO_SIM_WORLD_SOLID_INDEX_H

#include "sim/collision/block.h"
#include "zeno/entity.h"

enum {
    ZENO_SOLID_LINES = 128
};

/* For 64 solids. */
typedef struct zeno_solid_group {
    uint64_t used;
    uint64_t columns[ZENO_SOLID_LINES], rows[ZENO_SOLID_LINES];
    uint16_t entities[64];
    zeno_bounds ranges[64];
} zeno_solid_group;

/* Zeroed, it is empty. */
typedef struct zeno_solid_index {
    uint32_t count;
    uint32_t group_count;
    uint16_t places[ZENO_MOST_ENTITIES]; /* by an entity's index: one more than its place in the groups, or 0 */
    zeno_solid_group groups[ZENO_MOST_ENTITIES / 64];
} zeno_solid_index;

/* The entity must be absent. */
void zeno_solid_index_add(zeno_solid_index *index, uint32_t entity, zeno_bounds range);

/* The entity may be absent. */
void zeno_solid_index_remove(zeno_solid_index *index, uint32_t entity);

typedef void zeno_solid_index_visitor(void *context, uint32_t entity);

/* Visits the entities whose ranges meet `bounds`. */
void zeno_solid_index_search(const zeno_solid_index *index, const zeno_bounds *bounds, zeno_solid_index_visitor *visit,
                             void *context);

#endif
