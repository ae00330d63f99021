/* Finds the living players near a place, counting those whose spawn is queued as there already. It costs nothing on a
 * tick on which nobody asks. */
#ifndef ZENO_MODE_NEIGHBOURS_H
#define ZENO_MODE_NEIGHBOURS_H

#include "sim/world/grid.h"
#include "sim/world/world.h"

#include <zeno/mode.h>

typedef struct zeno_neighbours {
    const zeno_world *world;
    zeno_grid *standing;
    zeno_grid *arriving;
    bool *is_arriving; /* by id */
    bool is_filled;
} zeno_neighbours;

/* Returns false when out of memory; it must still be released. */
bool zeno_neighbours_init(zeno_neighbours *neighbours, const zeno_world *world);
void zeno_neighbours_release(zeno_neighbours *neighbours);

/* Call whenever players may have moved or left. */
void zeno_neighbours_forget(zeno_neighbours *neighbours);

void zeno_neighbours_expect(zeno_neighbours *neighbours, zeno_player_id id, zeno_position position);

/* `capacity` is at least 1. */
size_t zeno_neighbours_find(zeno_neighbours *neighbours, zeno_position center, double radius,
                            zeno_game_neighbour *found, size_t capacity);

#endif
