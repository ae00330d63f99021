#include "viewer/ui/models.h"

#define DETAIL_METRES 60.0f
#define SHADOW_REACH_METRES 30.0f
#define ABOVE_GROUND_METRES 0.03f
#define TRAIL_METRES 9.0f
#define SHAFT_METRES 1.0f
#define HAND_METRES 0.5f

enum {
    TRAIL_POINTS = 14,
    FLIGHT_DASHES = 28,
    MOST_NAMES = 48,
    FEATHERS = 3,
};

static bool ground_below(const zeno_scene *scene, vec3s point, float reach, vec3s *ground)
{
    float share = zeno_scene_clear_share(scene, point, zeno_above(point, -reach));
    *ground = zeno_above(point, ABOVE_GROUND_METRES - share * reach);
    return share < 1.0f;
}

/* Two more rays give the ground's tilt. Beside a ledge they find none, and the disc lies level. */
static bool disc_below(const zeno_scene *scene, vec3s point, float reach, float radius, zeno_disc *disc)
{
    const float apart = 0.05f;
    if (!ground_below(scene, zeno_above(point, 0.1f), reach, &disc->centre))
        return false;
    vec3s radii[] = {zeno_point(apart, 0, 0), zeno_point(0, 0, apart)};
    for (int i = 0; i < 2; i++) {
        vec3s beside;
        if (ground_below(scene, zeno_above(glms_vec3_add(disc->centre, radii[i]), 2.0f * apart), 5.0f * apart, &beside))
            radii[i] = glms_vec3_sub(beside, disc->centre);
    }
    disc->first = glms_vec3_scale_as(radii[0], radius);
    disc->second = glms_vec3_scale_as(radii[1], radius);
    return true;
}

void zeno_draw_shadow(zeno_ui *ui, vec3s point, float radius)
{
    zeno_disc disc;
    if (disc_below(&ui->scene, point, SHADOW_REACH_METRES, radius, &disc))
        zeno_draw_soft_disc(&ui->draw_list.world, disc, zeno_color_faded(ZENO_INK, 0.45f));
}

static void add_capsule(zeno_draw_list *draw_list, vec3s from, vec3s to, float radius, zeno_color color, float flash)
{
    zeno_draw_solid(draw_list,
                    (zeno_drawn_solid){from, radius, to, radius, zeno_color_mixed(color, ZENO_WHITE, flash), flash});
}

/* The capsule that collides, in two tones, with a visor in front and a quiver behind. */
static void draw_body(zeno_ui *ui, const zeno_client_player *player, zeno_color color, float flash)
{
    zeno_draw_list *draw_list = &ui->draw_list;
    zeno_drawn_capsule capsule = zeno_scene_capsule(&ui->scene, player);
    float radius = capsule.radius;
    vec3s ankle = zeno_above(zeno_point_of(player->position), radius);
    vec3s head = zeno_above(ankle, capsule.height - 2.0f * radius);
    vec3s waist = glms_vec3_lerp(ankle, head, 0.45f);
    add_capsule(draw_list, ankle, waist, 0.97f * radius, zeno_color_mixed(color, ZENO_SLATE, 0.7f), flash);
    add_capsule(draw_list, waist, head, radius, color, flash);

    vec3s right = glms_vec3_scale(zeno_right_of(player->yaw_degrees), radius);
    vec3s visor = zeno_along(zeno_above(head, -0.2f * radius),
                             zeno_facing(player->yaw_degrees, 0.6f * player->pitch_degrees), 0.62f * radius);
    add_capsule(draw_list, zeno_along(visor, right, -0.35f), zeno_along(visor, right, 0.35f), 0.48f * radius, ZENO_INK,
                0);

    vec3s back = zeno_facing(player->yaw_degrees + 180.0f, 0.0f);
    vec3s bottom = zeno_along(zeno_along(glms_vec3_lerp(waist, head, 0.15f), back, radius), right, -0.5f);
    vec3s mouth = zeno_along(zeno_along(glms_vec3_lerp(waist, head, 0.75f), back, 1.1f * radius), right, 0.6f);
    add_capsule(draw_list, bottom, mouth, 0.42f * radius, ZENO_SLATE, flash);
    for (int i = -1; i <= 1; i++) {
        vec3s nock = zeno_along(glms_vec3_lerp(bottom, mouth, 1.65f), right, 0.3f * (float)i);
        zeno_draw_solid(draw_list, (zeno_drawn_solid){mouth, 0.03f * radius, nock, 0.11f * radius, ZENO_WHITE, 0.3f});
    }
}

static vec3s on_disc(const zeno_disc *disc, float yaw_degrees, float share)
{
    vec3s way = zeno_facing(yaw_degrees, 0.0f);
    return zeno_along(zeno_along(disc->centre, disc->first, share * way.x), disc->second, share * way.z);
}

/* A shadow to tell height by, and a mark that points where they face. */
static void draw_footprint(zeno_ui *ui, const zeno_client_player *player, zeno_color color)
{
    zeno_layer *world = &ui->draw_list.world;
    float radius = 2.6f * zeno_scene_capsule(&ui->scene, player).radius;
    zeno_disc disc;
    if (!disc_below(&ui->scene, zeno_point_of(player->position), SHADOW_REACH_METRES, radius, &disc))
        return;
    zeno_draw_soft_disc(world, disc, zeno_color_faded(ZENO_INK, 0.7f));
    zeno_batch_triangle(&world->batch, zeno_vertex_at(on_disc(&disc, player->yaw_degrees, 1.45f), color),
                        zeno_vertex_at(on_disc(&disc, player->yaw_degrees - 22.0f, 0.95f), color),
                        zeno_vertex_at(on_disc(&disc, player->yaw_degrees + 22.0f, 0.95f), color));
}

static void draw_name(zeno_ui *ui, const zeno_client_player *player, float distance)
{
    const zeno_scene *scene = &ui->scene;
    zeno_drawn_capsule capsule = zeno_scene_capsule(scene, player);
    vec3s top = zeno_above(zeno_point_of(player->position), capsule.height);
    vec2s place;
    if (distance > ZENO_TAG_METRES || !zeno_ui_project(ui, top, &place) ||
        zeno_scene_clear_share(scene, ui->camera.eye, zeno_above(top, -capsule.radius)) < 1.0f)
        return;
    zeno_pen pen = {ZENO_BODY_TEXT, ZENO_WHITE, ZENO_CENTRE, .bold = true, .outlined = true, .most_width = 170.0f};
    float width = fminf(zeno_canvas_measure(&ui->canvas, pen, player->name), pen.most_width);
    zeno_area tag = {place.x, place.y, fmaxf(width, 40.0f) + 4.0f, 32.0f};
    if (!zeno_tags_place(&ui->tags, &tag, 2.1f * tag.height))
        return;
    float health = (float)player->health / scene->full_health;
    zeno_canvas_text(&ui->canvas, tag.x, tag.y - 24.0f, pen, "%s", player->name);
    zeno_canvas_bar(&ui->canvas, (zeno_area){tag.x - 20.0f, tag.y - 13.0f, 40.0f, 5.0f}, health,
                    zeno_health_color(health));
}

void zeno_draw_players(zeno_ui *ui, const zeno_shown_events *events)
{
    const zeno_scene *scene = &ui->scene;
    for (const zeno_client_player *player = scene->players; player < scene->players + scene->player_count; player++) {
        if (!player->alive || zeno_camera_is_inside(&ui->camera, player->id))
            continue;
        zeno_color color = zeno_player_color(player->id, player->team);
        float distance = glms_vec3_distance(ui->camera.eye, zeno_point_of(player->position));
        draw_body(ui, player, color, zeno_hit_flash(ui, events, player->id));
        if (distance < DETAIL_METRES)
            draw_footprint(ui, player, color);
        if (player->id != scene->own_id && ui->tags.count < MOST_NAMES)
            draw_name(ui, player, distance);
    }
}

static vec3s on_curve(const zeno_xyz curve[3], double t)
{
    return zeno_point_of(zeno_curve_point(curve, t));
}

static void draw_trail(zeno_layer *layer, const zeno_client_arrow *arrow, zeno_color color)
{
    float chord = glms_vec3_distance(zeno_point_of(arrow->curve[0]), zeno_point_of(arrow->curve[2]));
    double span = fmin(arrow->t, (double)(TRAIL_METRES / fmaxf(chord, TRAIL_METRES)));
    vec3s points[TRAIL_POINTS];
    for (int i = 0; i < TRAIL_POINTS; i++)
        points[i] = on_curve(arrow->curve, arrow->t - span * (TRAIL_POINTS - 1 - i) / (TRAIL_POINTS - 1));
    zeno_draw_ribbon(layer, points, TRAIL_POINTS, 4.0f, zeno_color_faded(color, 0.75f), 1.0f);
}

/* A far arrow is drawn larger than life, or it would be less than a pixel. */
static void draw_arrow(zeno_draw_list *draw_list, const zeno_client_arrow *arrow, float distance, zeno_color color)
{
    float size = SHAFT_METRES * glm_clamp(distance / 12.0f, 1.0f, 3.0f);
    vec3s direction = zeno_point_of(arrow->direction);
    vec3s tip = zeno_point_of(arrow->position);
    vec3s neck = zeno_along(tip, direction, -0.22f * size);
    vec3s tail = zeno_along(tip, direction, -size);
    zeno_draw_solid(draw_list, (zeno_drawn_solid){tail, 0.018f * size, neck, 0.018f * size, ZENO_WHITE, 0.5f});
    zeno_draw_solid(draw_list, (zeno_drawn_solid){neck, 0.06f * size, tip, 0.004f * size, color, 0.7f});
    for (int i = 0; i < FEATHERS; i++) {
        vec3s out = glms_vec3_rotate(zeno_across(direction), 2.0f * GLM_PIf * ((float)i + 0.25f) / FEATHERS, direction);
        vec3s corner = zeno_along(zeno_along(tail, out, 0.11f * size), direction, -0.07f * size);
        zeno_batch_triangle(&draw_list->world.batch, zeno_vertex_at(zeno_along(tail, direction, 0.28f * size), color),
                            zeno_vertex_at(tail, color), zeno_vertex_at(corner, color));
    }
}

void zeno_draw_arrows(zeno_ui *ui)
{
    const zeno_scene *scene = &ui->scene;
    for (const zeno_client_arrow *arrow = scene->arrows; arrow < scene->arrows + scene->arrow_count; arrow++) {
        zeno_color color = zeno_arrow_color(arrow->kind);
        vec3s tip = zeno_point_of(arrow->position);
        float distance = glms_vec3_distance(ui->camera.eye, tip);
        if (distance < DETAIL_METRES)
            zeno_draw_shadow(ui, tip, 0.25f);
        draw_trail(&ui->draw_list.world, arrow, color);
        draw_arrow(&ui->draw_list, arrow, distance, color);
    }
}

/* From the player's own eyes the curve would be seen edge on, so there it starts from their right hand. */
static vec3s on_flight(const zeno_camera *camera, const zeno_client_flight *flight, float share)
{
    float aside = camera->mode == ZENO_CAMERA_FIRST_PERSON ? HAND_METRES * (1.0f - share) : 0.0f;
    return zeno_along(on_curve(flight->curve, flight->end_t * (double)share), zeno_right_of(camera->yaw_degrees),
                      aside);
}

void zeno_draw_flight(zeno_ui *ui, const zeno_client_flight *flight, zeno_color color)
{
    zeno_layer *world = &ui->draw_list.world;
    for (int i = 1; i < FLIGHT_DASHES; i++)
        zeno_draw_line(world, on_flight(&ui->camera, flight, ((float)i + 0.4f) / FLIGHT_DASHES),
                       on_flight(&ui->camera, flight, ((float)i + 1.0f) / FLIGHT_DASHES), 2.5f,
                       zeno_color_faded(color, 0.85f));

    vec3s end = on_curve(flight->curve, flight->end_t);
    zeno_disc disc;
    if (!disc_below(&ui->scene, end, 0.3f, 0.5f, &disc))
        disc = zeno_disc_around(end, glms_vec3_normalize(glms_vec3_sub(end, ui->camera.eye)), 0.3f);
    zeno_draw_ring(&ui->draw_list.overlay, disc, 2.0f, color);
}
