#include "viewer/ui/entities.h"

#include "viewer/render/entity_shape.h"
#include "viewer/ui/models.h"

#include <stdlib.h>

/* Radii on the canvas. */
#define LEAST_DRAWN_UNITS 0.4f
#define LEAST_ROUND_UNITS 9.0f
#define LEAST_SHADOWED_UNITS 6.0f

#define HIGHEST_LABEL_METRES 2.0f /* above the centre, so that a tall zone's stays in the picture */
#define LABEL_HEIGHT 20.0f

#define OPEN_MOVER_OPACITY 0.22f
#define BUBBLE_SWELL_SECONDS 0.15 /* before the start, when the swelling sphere has half its size */
#define BUBBLE_FADE_SECONDS 0.2

enum {
    MOST_SHADOWS = 128,
    MOST_LABELS = 24,
    MOST_LABELS_TRIED = 512,
};

typedef struct label {
    const zeno_entity *entity;
    float distance;
} label;

static zeno_color color_of(const zeno_entity *entity)
{
    return entity->color << 8 | 0xFFU;
}

static bool is_in_view(const vec4s planes[6], vec3s sight, float radius)
{
    for (int i = 0; i < 6; i++) {
        if (glms_vec3_dot(glms_vec3(planes[i]), sight) + planes[i].w < -radius)
            return false;
    }
    return true;
}

static zeno_shape shape_of(const zeno_entity *entity)
{
    return (zeno_shape){zeno_entity_centre(entity), glm_rad((float)entity->yaw_degrees),
                        zeno_entity_half_extent(entity), color_of(entity)};
}

static void draw_mover(zeno_ui *ui, const zeno_entity *entity)
{
    zeno_drawn_mover mover = {shape_of(entity), entity->shape == ZENO_SHAPE_PART,
                              zeno_scene_is_open(&ui->scene, entity), entity->part};
    if (mover.is_clear)
        mover.shape.color = zeno_color_faded(mover.shape.color, OPEN_MOVER_OPACITY);
    zeno_draw_mover(&ui->draw_list, mover);
}

/* During its wind-up a bubble is amber, and a second sphere swells to meet its rim as it starts. */
static void draw_bubble(zeno_ui *ui, const zeno_entity *entity)
{
    zeno_shape shape = shape_of(entity);
    if (entity->seconds_until_start <= 0.0) {
        shape.color = zeno_color_faded(shape.color, (float)fmin(entity->seconds_until_end / BUBBLE_FADE_SECONDS, 1.0));
        zeno_draw_shape(&ui->draw_list.bubbles, shape);
        return;
    }
    shape.color = zeno_color_faded(ZENO_AMBER, 0.6f);
    zeno_draw_shape(&ui->draw_list.bubbles, shape);
    double share = BUBBLE_SWELL_SECONDS / (BUBBLE_SWELL_SECONDS + entity->seconds_until_start);
    shape.half_extent = glms_vec3_scale(shape.half_extent, (float)share);
    shape.color = ZENO_AMBER;
    zeno_draw_shape(&ui->draw_list.bubbles, shape);
}

/* Returns whether it is opaque. */
static bool draw_shape(zeno_ui *ui, const zeno_entity *entity, float radius_units)
{
    zeno_shape_kind kind = entity->shape == ZENO_SHAPE_BOX    ? ZENO_DRAWN_BOX
                           : radius_units < LEAST_ROUND_UNITS ? ZENO_DRAWN_FAR_SPHERE
                                                              : ZENO_DRAWN_SPHERE;
    bool is_clear = zeno_camera_sees_through(&ui->camera, entity);
    zeno_draw_shape(is_clear ? &ui->draw_list.clear[kind] : &ui->draw_list.opaque[kind], shape_of(entity));
    return !is_clear;
}

/* Those that all see come first, and then the nearest. */
static int compare_labels(const void *first, const void *second)
{
    const label *a = first;
    const label *b = second;
    if (a->entity->seen_by_all != b->entity->seen_by_all)
        return a->entity->seen_by_all ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

/* Returns whether it was drawn. One that is hidden or far is shown only if all see it, and then tells its distance. */
static bool draw_label(zeno_ui *ui, const label *shown)
{
    const zeno_entity *entity = shown->entity;
    vec3s top = zeno_above(zeno_entity_centre(entity), fminf(zeno_entity_half_extent(entity).y, HIGHEST_LABEL_METRES));
    float hidden_metres = shown->distance * (1.0f - zeno_scene_clear_share(&ui->scene, ui->camera.eye, top));
    float own_metres = entity->solid ? glms_vec3_norm(zeno_entity_half_extent(entity)) : 0.0f;
    bool is_plain_to_see = hidden_metres < 0.02f + own_metres && shown->distance <= ZENO_TAG_METRES;
    vec2s place;
    if ((!is_plain_to_see && !entity->seen_by_all) || !zeno_ui_project(ui, top, &place))
        return false;

    char text[ZENO_ENTITY_TEXT_CAPACITY + 24];
    (void)snprintf(text, sizeof text, is_plain_to_see ? "%s" : "%s  ·  %.0f m", entity->label, (double)shown->distance);
    zeno_pen pen = {12.0f, ZENO_WHITE, .bold = is_plain_to_see};
    zeno_area tag = {place.x, place.y - 6.0f, zeno_canvas_measure(&ui->canvas, pen, text) + 30.0f, LABEL_HEIGHT};
    tag.x = glm_clamp(tag.x, 0.5f * tag.width, ui->canvas.width - 0.5f * tag.width);
    if (!zeno_tags_place(&ui->tags, &tag, entity->seen_by_all ? 4.0f * LABEL_HEIGHT : 0.6f * LABEL_HEIGHT))
        return false;
    zeno_area pill = {tag.x - 0.5f * tag.width, tag.y - tag.height, tag.width, tag.height};
    zeno_canvas_round(&ui->canvas, pill, 10.0f, zeno_color_faded(ZENO_PANEL, 0.8f));
    zeno_canvas_round(&ui->canvas, (zeno_area){pill.x + 7.0f, pill.y + 5.5f, 9.0f, 9.0f}, 4.5f, color_of(entity));
    zeno_canvas_text(&ui->canvas, pill.x + 21.0f, pill.y + 0.5f * pill.height, pen, "%s", text);
    return true;
}

static void draw_labels(zeno_ui *ui, label *labels, size_t count)
{
    qsort(labels, count, sizeof *labels, compare_labels);
    for (size_t i = 0, drawn = 0; i < count && i < MOST_LABELS_TRIED && drawn < MOST_LABELS; i++)
        drawn += draw_label(ui, &labels[i]);
}

void zeno_draw_entities(zeno_ui *ui)
{
    const zeno_scene *scene = &ui->scene;
    label labels[ZENO_MOST_ENTITIES];
    size_t label_count = 0;
    size_t shadow_count = 0;
    vec4s planes[6];
    glms_frustum_planes(zeno_camera_matrix(&ui->camera), planes);
    for (const zeno_entity *entity = scene->entities; entity < scene->entities + scene->entity_count; entity++) {
        vec3s centre = zeno_entity_centre(entity);
        vec3s half = zeno_entity_half_extent(entity);
        vec3s sight = glms_vec3_sub(centre, ui->camera.eye);
        if (entity->solid) /* even out of view, for its shadow */
            draw_mover(ui, entity);
        if (!is_in_view(planes, sight, glms_vec3_norm(half)) || (entity->bubble && entity->seconds_until_end <= 0.0))
            continue;
        if (entity->bubble)
            draw_bubble(ui, entity);
        float distance = glms_vec3_norm(sight);
        float radius_units = glms_vec3_max(half) / (distance * ui->draw_list.world.unit_angle);
        bool is_opaque = !entity->solid && !entity->bubble && radius_units >= LEAST_DRAWN_UNITS &&
                         draw_shape(ui, entity, radius_units);
        if (is_opaque && radius_units >= LEAST_SHADOWED_UNITS && shadow_count++ < MOST_SHADOWS)
            zeno_draw_shadow(ui, centre, 1.8f * fminf(half.x, half.z));
        if (entity->label[0] != '\0' && (entity->seen_by_all || distance <= ZENO_TAG_METRES) &&
            !zeno_camera_follows(&ui->camera, entity->carrier))
            labels[label_count++] = (label){entity, distance};
    }
    draw_labels(ui, labels, label_count);
}
