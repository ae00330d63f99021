/* Where the entities are and when each last changed, worked out once a tick for all receivers. Each cell lists its
 * entities with the latest change first, so a receiver reads what is new around it and nothing else. Predicted entities
 * have a layer of their own, so that no number of plain ones holds them up. */
#ifndef ZENO_MATCH_ENTITY_GRID_H
#define ZENO_MATCH_ENTITY_GRID_H

#include "base/bit_set.h"
#include "sim/world/world.h"
#include "wire/entity_record.h"

enum {
    ZENO_ENTITY_CELLS_ACROSS = 64, /* the grid wraps around */
    /* For those that are seen by all, or are too large for one cell. Every receiver looks at it. */
    ZENO_WIDE_ENTITY_CELL = ZENO_ENTITY_CELLS_ACROSS * ZENO_ENTITY_CELLS_ACROSS,
};

/* How far an entity may reach from the centre by which it is listed. */
#define ZENO_ENTITY_CELL_MARGIN 8.0f

typedef enum zeno_entity_layer {
    ZENO_LAYER_PREDICTED, /* now, or in the scheduled version */
    ZENO_LAYER_PLAIN,
    ZENO_LAYER_COUNT,
} zeno_entity_layer;

typedef struct zeno_entity_set {
    uint64_t words[ZENO_MOST_ENTITIES / 64];
} zeno_entity_set;

typedef struct zeno_bounding_sphere {
    zeno_vector centre;
    float radius;
} zeno_bounding_sphere;

/* A link is one more than an index, or 0. */
typedef struct zeno_listed_entity {
    zeno_bounding_sphere bounds[2]; /* now, and in a predicted version that is scheduled */
    zeno_tick listed_tick;          /* it changed, or its carrier moved */
    zeno_tick changed_tick;         /* its record changed */
    zeno_tick described_tick;       /* more than its place did */
    uint16_t previous, following;
    uint16_t cell;
    uint8_t layer;
    bool present : 1;
    bool seen_by_all : 1;
} zeno_listed_entity;

typedef struct zeno_entity_cell {
    zeno_tick changed_tick;
    zeno_tick left_tick; /* when an entity last left it */
    uint16_t first;
} zeno_entity_cell;

/* Each record is written when it is first needed. */
typedef struct zeno_encoded_entity {
    uint16_t whole_size, moved_size;
    uint8_t moved[ZENO_MOST_MOVED_RECORD_BYTES];
    uint8_t whole[ZENO_MOST_ENTITY_RECORD_BYTES];
    zeno_entity_place place;
    bool was_scheduled;
    zeno_entity_state description; /* the state without its place */
} zeno_encoded_entity;

/* Zeroed but for the cell size, it is empty. */
typedef struct zeno_entity_grid {
    float cell_size;
    uint64_t revision; /* of the world's pool, as last read; 0 while the world has had no entity */
    zeno_tick changed_ticks[ZENO_LAYER_COUNT];
    zeno_entity_set carried;
    zeno_entity_cell cells[ZENO_LAYER_COUNT][ZENO_WIDE_ENTITY_CELL + 1];
    zeno_listed_entity listed[ZENO_MOST_ENTITIES];
    zeno_encoded_entity encoded[ZENO_MOST_ENTITIES];
} zeno_entity_grid;

/* Call it for each new world. */
void zeno_entity_grid_clear(zeno_entity_grid *grid);

/* Call it at most once a tick, before any snapshot. */
void zeno_entity_grid_update(zeno_entity_grid *grid, const zeno_world *world);

/* Writes at most ZENO_MOST_ENTITY_RECORD_BYTES, and returns how many. */
size_t zeno_entity_grid_write(zeno_entity_grid *grid, const zeno_world *world, uint32_t index, zeno_entity_form form,
                              uint8_t *bytes);

/* The offset, a whole number of wraps, makes truncation round down on both sides of the origin. */
static inline uint32_t zeno_entity_grid_line(const zeno_entity_grid *grid, float coordinate)
{
    return (uint32_t)(int64_t)((double)(coordinate / grid->cell_size) + 0x1p40);
}

static inline uint32_t zeno_entity_grid_cell(uint32_t column, uint32_t row)
{
    return row % ZENO_ENTITY_CELLS_ACROSS * ZENO_ENTITY_CELLS_ACROSS + column % ZENO_ENTITY_CELLS_ACROSS;
}

#endif
