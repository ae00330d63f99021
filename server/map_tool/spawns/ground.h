/* A map as a player with the default rules meets it. Triangles are solid from both sides, so their winding is only a
 * hint of which side was meant to be seen. */
#ifndef ZENO_MAP_TOOL_SPAWNS_GROUND_H
#define ZENO_MAP_TOOL_SPAWNS_GROUND_H

#include "map/map.h"
#include "sim/movement/character.h"

typedef struct zeno_ground {
    const zeno_triangle_mesh *mesh;
    zeno_move_context movement;
} zeno_ground;

typedef struct zeno_face {
    zeno_vector corners[3];
    zeno_vector normal; /* on the side from which the corners run anticlockwise */
    float area;
} zeno_face;

typedef struct zeno_sight {
    bool blocked;
    bool from_behind; /* it met the back of a triangle */
    bool at_wall;     /* it met a triangle too steep to walk on */
    float metres;
} zeno_sight;

zeno_ground zeno_ground_of(const zeno_map *map);
zeno_face zeno_ground_face(const zeno_ground *ground, uint32_t triangle);
zeno_position zeno_face_centre(const zeno_face *face);

/* Whether a player could walk on whichever side of it is up. */
bool zeno_ground_is_level(const zeno_ground *ground, const zeno_face *face);

/* Casts a ray along a unit direction. */
zeno_sight zeno_ground_look(const zeno_ground *ground, zeno_position from, zeno_vector direction, float most_metres);

/* The top of the axis of a player who stands at `feet`. */
zeno_position zeno_ground_eye(const zeno_ground *ground, zeno_position feet);

/* In square metres, without ceilings and undersides. */
double zeno_ground_walkable_area(const zeno_ground *ground);

#endif
