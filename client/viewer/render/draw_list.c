#include "viewer/render/draw_list.h"

enum {
    RING_PIECES = 32,
    BLOT_PIECES = 14,
};

void zeno_draw_list_begin(zeno_draw_list *draw_list, vec3s eye, float unit_angle)
{
    draw_list->solid_count = draw_list->world.batch.count = draw_list->overlay.batch.count = 0;
    draw_list->mover_count = draw_list->bubbles.count = 0;
    for (int kind = 0; kind < ZENO_DRAWN_KINDS; kind++)
        draw_list->opaque[kind].count = draw_list->clear[kind].count = 0;
    draw_list->world.eye = draw_list->overlay.eye = eye;
    draw_list->world.unit_angle = draw_list->overlay.unit_angle = unit_angle;
}

void zeno_draw_solid(zeno_draw_list *draw_list, zeno_drawn_solid solid)
{
    if (draw_list->solid_count < ZENO_MOST_SOLIDS)
        draw_list->solids[draw_list->solid_count++] = solid;
}

void zeno_draw_shape(zeno_shapes *shapes, zeno_shape shape)
{
    if (shapes->count < ZENO_MOST_ENTITIES)
        shapes->items[shapes->count++] = shape;
}

void zeno_draw_mover(zeno_draw_list *draw_list, zeno_drawn_mover mover)
{
    if (draw_list->mover_count < ZENO_MOST_ENTITIES)
        draw_list->movers[draw_list->mover_count++] = mover;
}

zeno_disc zeno_disc_around(vec3s centre, vec3s normal, float radius)
{
    vec3s first = glms_vec3_scale(zeno_across(normal), radius);
    return (zeno_disc){centre, first, glms_vec3_cross(normal, first)};
}

static vec3s on_rim(zeno_disc disc, float turns)
{
    float angle = 2.0f * GLM_PIf * turns;
    return zeno_along(zeno_along(disc.centre, disc.first, cosf(angle)), disc.second, sinf(angle));
}

/* From the middle of a line to its edge, as seen from the eye. */
static vec3s half_width(const zeno_layer *layer, vec3s point, vec3s direction, float width)
{
    vec3s sight = glms_vec3_sub(point, layer->eye);
    return glms_vec3_scale(glms_vec3_crossn(direction, sight),
                           0.5f * width * layer->unit_angle * glms_vec3_norm(sight));
}

void zeno_draw_ribbon(zeno_layer *layer, const vec3s *points, size_t count, float width, zeno_color color, float taper)
{
    zeno_vertex left = {0};
    zeno_vertex right = {0};
    for (size_t i = 0; count > 1 && i < count; i++) {
        float strength = 1.0f - taper * (1.0f - (float)i / (float)(count - 1));
        vec3s direction = glms_vec3_sub(points[i + 1 < count ? i + 1 : i], points[i > 0 ? i - 1 : 0]);
        vec3s side = half_width(layer, points[i], direction, width * (0.3f + 0.7f * strength));
        zeno_vertex next_left = zeno_vertex_at(glms_vec3_sub(points[i], side), zeno_color_faded(color, strength));
        zeno_vertex next_right = zeno_vertex_at(glms_vec3_add(points[i], side), next_left.color);
        if (i > 0)
            zeno_batch_quad(&layer->batch, left, right, next_right, next_left);
        left = next_left;
        right = next_right;
    }
}

void zeno_draw_line(zeno_layer *layer, vec3s from, vec3s to, float width, zeno_color color)
{
    zeno_draw_ribbon(layer, (vec3s[]){from, to}, 2, width, color, 0.0f);
}

void zeno_draw_pointer(zeno_layer *layer, vec3s from, vec3s offset, zeno_color color)
{
    float length = glms_vec3_norm(offset);
    if (length < 1e-3f)
        return;
    vec3s tip = glms_vec3_add(from, offset);
    vec3s neck = zeno_along(tip, offset, -fminf(0.15f / length, 0.5f));
    vec3s side = half_width(layer, neck, offset, 11.0f);
    zeno_draw_line(layer, from, neck, 3.0f, color);
    zeno_batch_triangle(&layer->batch, zeno_vertex_at(tip, color), zeno_vertex_at(glms_vec3_add(neck, side), color),
                        zeno_vertex_at(glms_vec3_sub(neck, side), color));
}

void zeno_draw_ring(zeno_layer *layer, zeno_disc disc, float width, zeno_color color)
{
    vec3s points[RING_PIECES + 1];
    for (int i = 0; i <= RING_PIECES; i++)
        points[i] = on_rim(disc, (float)i / RING_PIECES);
    zeno_draw_ribbon(layer, points, RING_PIECES + 1, width, color, 0.0f);
}

void zeno_draw_soft_disc(zeno_layer *layer, zeno_disc disc, zeno_color color)
{
    zeno_color clear = zeno_color_faded(color, 0.0f);
    for (int i = 0; i < BLOT_PIECES; i++)
        zeno_batch_triangle(&layer->batch, zeno_vertex_at(disc.centre, color),
                            zeno_vertex_at(on_rim(disc, (float)i / BLOT_PIECES), clear),
                            zeno_vertex_at(on_rim(disc, (float)(i + 1) / BLOT_PIECES), clear));
}

void zeno_draw_wire_capsule(zeno_layer *layer, vec3s feet, float radius, float height, zeno_color color)
{
    const vec3s up = zeno_point(0, 1, 0);
    const vec3s ends[] = {zeno_above(feet, height - radius), zeno_above(feet, radius)};
    vec3s side = glms_vec3_scale(glms_vec3_crossn(up, glms_vec3_sub(feet, layer->eye)), radius);
    vec3s outline[RING_PIECES + 3];
    for (int i = 0; i < RING_PIECES + 2; i++) {
        int end = i > RING_PIECES / 2;
        outline[i] = on_rim((zeno_disc){ends[end], side, zeno_point(0, radius, 0)}, (float)(i - end) / RING_PIECES);
    }
    outline[RING_PIECES + 2] = outline[0];
    zeno_draw_ribbon(layer, outline, RING_PIECES + 3, 1.5f, color, 0.0f);
    for (int end = 0; end < 2; end++)
        zeno_draw_ring(layer, zeno_disc_around(ends[end], up, radius), 1.5f, color);
}
