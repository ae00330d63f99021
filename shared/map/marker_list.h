/* The markers, entities, movers and properties of a map that is being read, from a JSON map or from a model's nodes. */
#ifndef ZENO_MAP_MARKER_LIST_H
#define ZENO_MAP_MARKER_LIST_H

#include "map/geometry.h"
#include "json/json.h"

/* The keys that zeno_marker_list_read_entity reads. A mover takes only the first set. */
#define ZENO_SOLID_KEYS "kind", "vector", "fields", "seen_by_all", "disabled", "color", "label", "open_to_teams"
#define ZENO_ENTITY_KEYS ZENO_SOLID_KEYS, "predicted", "solid", "time_scale"

/* Zeroed, it is empty. */
typedef struct zeno_marker_list {
    uint32_t count, entity_count, property_count, part_count;
    zeno_marker markers[ZENO_MAP_MOST_MARKERS + ZENO_MAP_MOST_ENTITIES];
    zeno_entity_state entities[ZENO_MAP_MOST_ENTITIES];
    zeno_property properties[ZENO_MAP_MOST_PROPERTIES];
    char *texts[ZENO_MAP_MOST_PROPERTIES]; /* what the properties point into */
    zeno_part parts[ZENO_MAP_MOST_ENTITIES];
    zeno_geometry geometries[ZENO_MAP_MOST_ENTITIES]; /* these two are what the parts point into */
    zeno_keyframe *keyframes[ZENO_MAP_MOST_ENTITIES];
} zeno_marker_list;

/* Makes an entity of the last marker. The caller has checked that there is room for one. */
bool zeno_marker_list_read_entity(zeno_marker_list *list, const zeno_json *json, const cJSON *node,
                                  zeno_entity_shape shape, zeno_vector extent);

zeno_map *zeno_marker_list_create_map(zeno_marker_list *list, const zeno_triangle_mesh *mesh, const zeno_spawn *spawns,
                                      uint32_t spawn_count, zeno_error *error);
void zeno_marker_list_free(zeno_marker_list *list);

#endif
