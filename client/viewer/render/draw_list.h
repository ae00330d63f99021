/* One frame's shapes in the world, other than the map. */
#ifndef ZENO_VIEWER_RENDER_DRAW_LIST_H
#define ZENO_VIEWER_RENDER_DRAW_LIST_H

#include "viewer/render/batch.h"

enum {
    ZENO_MOST_SOLIDS = 32768
};

/* Two spheres and what lies between them: a capsule, a ball, a shaft or a cone. */
typedef struct zeno_drawn_solid {
    vec3s from;
    float from_radius;
    vec3s to;
    float to_radius;
    zeno_color color;
    float glow; /* from 0, lit by the sun, to 1, its own colour all over */
} zeno_drawn_solid;

/* An upright box or a sphere. */
typedef struct zeno_shape {
    vec3s centre;
    float yaw_radians;
    vec3s half_extent;
    zeno_color color;
} zeno_shape;

typedef enum zeno_shape_kind {
    ZENO_DRAWN_BOX,
    ZENO_DRAWN_SPHERE,
    ZENO_DRAWN_FAR_SPHERE, /* of few triangles */
    ZENO_DRAWN_KINDS,
} zeno_shape_kind;

/* Shapes of one kind, which are drawn in one call. */
typedef struct zeno_shapes {
    size_t count;
    zeno_shape items[ZENO_MOST_ENTITIES];
} zeno_shapes;

/* A solid box, or a part of the map. */
typedef struct zeno_drawn_mover {
    zeno_shape shape; /* a part's centre is its origin, and its extent is not used */
    bool is_part;
    bool is_clear;
    uint32_t part;
} zeno_drawn_mover;

/* Where lines go. */
typedef struct zeno_layer {
    vec3s eye;
    float unit_angle; /* in radians: a line keeps its width on the screen, which is given in the canvas's units */
    zeno_batch batch;
} zeno_layer;

typedef struct zeno_draw_list {
    size_t solid_count;
    zeno_drawn_solid solids[ZENO_MOST_SOLIDS];
    zeno_shapes opaque[ZENO_DRAWN_KINDS];
    zeno_shapes clear[ZENO_DRAWN_KINDS]; /* tinted, with outlines */
    zeno_shapes bubbles;                 /* a colour's opacity is the bubble's strength */
    size_t mover_count;
    zeno_drawn_mover movers[ZENO_MOST_ENTITIES];
    zeno_layer world;
    zeno_layer overlay; /* nothing hides it */
} zeno_draw_list;

/* A disc's plane: its centre, and two radii at right angles. */
typedef struct zeno_disc {
    vec3s centre, first, second;
} zeno_disc;

void zeno_draw_list_begin(zeno_draw_list *draw_list, vec3s eye, float unit_angle);
void zeno_draw_solid(zeno_draw_list *draw_list, zeno_drawn_solid solid);
void zeno_draw_shape(zeno_shapes *shapes, zeno_shape shape);
void zeno_draw_mover(zeno_draw_list *draw_list, zeno_drawn_mover mover);

zeno_disc zeno_disc_around(vec3s centre, vec3s normal, float radius);

void zeno_draw_line(zeno_layer *layer, vec3s from, vec3s to, float width, zeno_color color);

/* One unbroken band through the points, which fades and narrows toward the first by `taper`, from 0 to 1. */
void zeno_draw_ribbon(zeno_layer *layer, const vec3s *points, size_t count, float width, zeno_color color, float taper);
void zeno_draw_pointer(zeno_layer *layer, vec3s from, vec3s offset, zeno_color color);
void zeno_draw_ring(zeno_layer *layer, zeno_disc disc, float width, zeno_color color);

/* It fades toward its edge. */
void zeno_draw_soft_disc(zeno_layer *layer, zeno_disc disc, zeno_color color);
void zeno_draw_wire_capsule(zeno_layer *layer, vec3s feet, float radius, float height, zeno_color color);

#endif
