/* Visits a model's nodes in order, each with its place in the map and the part that the recipe gives it. */
#ifndef ZENO_MAP_TOOL_MODEL_WALK_H
#define ZENO_MAP_TOOL_MODEL_WALK_H

#include "map_tool/model/node_names.h"

#define ZENO_MOVER_NODES "mover*"

typedef struct zeno_level_recipe {
    zeno_frame placement; /* from the model's root to the map */
    bool center;
    zeno_node_patterns includes, excludes;
    const char *spawn_pattern, *entity_pattern;
    const char *mover_pattern; /* NULL for ZENO_MOVER_NODES, which must then have a kind */
} zeno_level_recipe;

/* A node, with what it inherits from those above it. */
typedef struct zeno_visit {
    const zeno_model_node *node;
    const zeno_level_recipe *recipe;
    zeno_frame frame; /* from the node to the map */
    bool included, excluded, is_spawn, is_entity, is_mover;
    bool moves;          /* it is a mover, or under one */
    bool is_placeholder; /* in a spawn or an entity, whose triangles only show where it is */
} zeno_visit;

typedef struct zeno_model_bounds {
    zeno_position least, most;
} zeno_model_bounds;

#define ZENO_NO_MODEL_BOUNDS ((zeno_model_bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

typedef bool zeno_visitor(void *context, const zeno_visit *at, zeno_error *error);

/* Notes in the recipe which of its patterns matched. An error gets the name of its node. */
bool zeno_model_walk(const zeno_model *model, zeno_level_recipe *recipe, zeno_visitor *visitor, void *context,
                     zeno_error *error);

/* The same, for only the nodes under one. */
bool zeno_model_walk_under(const zeno_visit *at, zeno_level_recipe *recipe, zeno_visitor *visitor, void *context,
                           zeno_error *error);

bool zeno_visit_is_solid(const zeno_visit *at);

/* A node's shape stands in the map once, or once for each instance. */
uint32_t zeno_visit_copy_count(const zeno_visit *at);
zeno_frame zeno_visit_copy_frame(const zeno_visit *at, uint32_t copy);

/* Where a point of a shape lies in the map. */
zeno_position zeno_visit_place(const zeno_visit *at, const zeno_frame *frame, zeno_position point);
void zeno_visit_widen(const zeno_visit *at, const zeno_frame *frame, const zeno_model_shape *shape,
                      zeno_model_bounds *box);

/* Refuses a point that a map cannot hold. */
bool zeno_visit_check_point(const zeno_visit *at, zeno_position point, zeno_error *error);

#endif
