/* A map: triangles, spawn points, markers, entities and movers. It is read from JSON or from its binary form, which is
 * both the .zmap file and what a server sends to its clients. */
#ifndef ZENO_MAP_MAP_H
#define ZENO_MAP_MAP_H

#include "base/error.h"
#include "sim/collision/collision.h"
#include "sim/world/entity.h"

#include <stddef.h>
#include <string.h>

enum {
    ZENO_MAP_HASH_SIZE = 32,
    ZENO_MAP_MOST_BYTES = 128 << 20,
    ZENO_MARKER_NAME_CAPACITY = 64,
    ZENO_MAP_MOST_TRIANGLES = 4000000,
    ZENO_MAP_MOST_VERTICES = 6000000,
    ZENO_MAP_MOST_SPAWNS = 4096,
    ZENO_MAP_MOST_MARKERS = 4096,     /* beside those of entities */
    ZENO_MAP_MOST_ENTITIES = 4096,    /* with the movers */
    ZENO_MAP_MOST_PATH_POINTS = 1024, /* of one mover */
    ZENO_MAP_MOST_PROPERTIES = 65536,
    ZENO_MARKER_MOST_PROPERTIES = 256,
    ZENO_PROPERTY_KEY_CAPACITY = 128,
    ZENO_PROPERTY_TEXT_CAPACITY = 1024,
    ZENO_MAP_MOST_METRES = 4096, /* from the origin, along each axis */
    ZENO_MAP_FORMAT_VERSION = 2, /* a map with no entity and no property is written as version 1 */
};

typedef struct zeno_spawn {
    zeno_vector position;
    float yaw_degrees;
} zeno_spawn;

typedef struct zeno_property {
    uint32_t marker;
    const char *key;
    const char *text; /* a number too has one */
    bool is_number;
    double number;
} zeno_property;

typedef struct zeno_marker {
    char name[ZENO_MARKER_NAME_CAPACITY];
    zeno_vector position;
    float yaw_degrees;
} zeno_marker;

typedef struct zeno_map {
    zeno_triangle_mesh mesh;
    const zeno_spawn *spawns;
    uint32_t spawn_count;
    const zeno_marker *markers;
    uint32_t marker_count;
    zeno_property *properties; /* in the order of their markers, and then of their keys */
    uint32_t property_count;
    zeno_entity_state *entities; /* with no ids. Each is also a marker, which holds its properties. */
    uint32_t entity_count;
    zeno_parts parts; /* one for each entity of the shape ZENO_SHAPE_PART, in their order and with their names */
    zeno_collision *collision;
    zeno_keyframe *keyframes; /* of all the parts' paths */
    uint32_t keyframe_count;
    const uint8_t *bytes; /* the binary form */
    size_t size;
    uint8_t hash[ZENO_MAP_HASH_SIZE]; /* names the binary form */
} zeno_map;

/* What ZENO_MAP_MOST_METRES limits. */
static inline float zeno_map_reach(zeno_vector place)
{
    return fmaxf(fabsf(place.x), fmaxf(fabsf(place.y), fabsf(place.z)));
}

static inline bool zeno_parts_have_name(zeno_parts parts, const char *name)
{
    for (uint32_t i = 0; i < parts.count; i++)
        if (strcmp(parts.items[i].name, name) == 0)
            return true;
    return false;
}

/* Whether the bytes start as the binary form does, as far as they go. */
bool zeno_map_is_binary(const uint8_t *bytes, size_t size);

/* Reads the binary form, trusting none of it, and copies what it keeps. */
zeno_map *zeno_map_decode(const uint8_t *bytes, size_t size, zeno_error *error);

/* Checks the contents against the limits and copies them. The members from `collision` on are not read. Entities are in
 * the order of their markers, from which they get their names, positions and yaws. Of a part, only the mesh and
 * the path are read, and the mesh gives its entity's extent. */
zeno_map *zeno_map_assemble(const zeno_map *contents, zeno_error *error);

/* The same, for a map with no entity and no property. */
zeno_map *zeno_map_create(const zeno_triangle_mesh *mesh, const zeno_spawn *spawns, uint32_t spawn_count,
                          const zeno_marker *markers, uint32_t marker_count, zeno_error *error);

void zeno_map_destroy(zeno_map *map);

/* The first of the marker's properties, which lie together. `marker` may be any number. */
const zeno_property *zeno_map_properties_of(const zeno_map *map, uint32_t marker, uint32_t *count);

/* NULL if there is no such marker, or it has no such property. */
const zeno_property *zeno_map_find_property(const zeno_map *map, uint32_t marker, const char *key);

#endif
