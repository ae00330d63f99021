/* What the caller may ask of the level: triangles, markers, rays, an arrow's way through it and the ground underfoot.
 */
#include "library/instance.h"

#include "base/float_mode.h"
#include "sim/collision/bounds.h"
#include "sim/collision/near_solids.h"
#include "sim/collision/precise.h"
#include "sim/movement/riding.h"

#define FORWARD_REACH_FACTOR 2.0f

enum {
    PREVIEW_PIECES = 48,
    FORWARD_SPHERES = 16,
};

_Static_assert(sizeof(zeno_vector) == 3 * sizeof(float), "the map's vertices are handed out as floats");

zeno_client_map zeno_client_get_map(const zeno_client *client)
{
    if (client->session.map == NULL)
        return (zeno_client_map){0};
    const zeno_triangle_mesh *mesh = &client->session.map->mesh;
    return (zeno_client_map){(const float *)mesh->vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count};
}

bool zeno_client_find_spawn(const zeno_client *client, zeno_xyz place, zeno_client_spawn *spawn)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_map *map = client->session.map;
    if (map == NULL || map->spawn_count == 0 || !zeno_xyz_is_within(place, ZENO_MOST_QUERY_METRES))
        return false;
    float least = INFINITY;
    for (const zeno_spawn *each = map->spawns; each < map->spawns + map->spawn_count; each++) {
        zeno_position position = zeno_position_moved((zeno_position){0}, each->position);
        float distance = zeno_vector_length(zeno_position_offset(zeno_position_of(place), position));
        if (distance < least) {
            least = distance;
            *spawn = (zeno_client_spawn){zeno_xyz_of(position), each->yaw_degrees};
        }
    }
    return true;
}

bool zeno_client_get_marker(const zeno_client *client, uint32_t index, zeno_client_marker *marker)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_marker_get(client->session.map, index, marker);
}

bool zeno_client_get_property(const zeno_client *client, uint32_t marker, uint32_t index,
                              zeno_client_property *property)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_marker_get_property(client->session.map, marker, index, property);
}

bool zeno_client_find_property(const zeno_client *client, uint32_t marker, const char *key,
                               zeno_client_property *property)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_marker_find_property(client->session.map, marker, key, property);
}

static zeno_level drawn_level(const zeno_client *client, zeno_solid_source *source)
{
    if (!client->has_played)
        return (zeno_level){.map = client->session.map->collision};
    zeno_level level = zeno_prediction_level(&client->prediction, source);
    double ticks_before = (double)client->prediction.tick - zeno_clock_drawn_tick(&client->clock);
    level.ticks_before[0] = level.ticks_before[1] = fmin(fmax(ticks_before, 0.0), 1.0);
    return level;
}

bool zeno_client_cast_ray(const zeno_client *client, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (client->session.map == NULL)
        return false;
    zeno_solid_source source;
    zeno_level level = drawn_level(client, &source);
    return zeno_cast_ray_at(&level, from, to, hit);
}

zeno_xyz zeno_curve_point(const zeno_xyz curve[3], double t)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    zeno_arrow_curve own = {{zeno_position_of(curve[0]), zeno_position_of(curve[1]), zeno_position_of(curve[2])}};
    return zeno_xyz_of(zeno_arrow_curve_point(&own, t));
}

bool zeno_client_preview_arrow(const zeno_client *client, uint32_t arrow_kind, zeno_xyz target,
                               zeno_client_flight *flight)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_rules *rules = zeno_prediction_rules(&client->prediction);
    if (!client->has_played || arrow_kind >= rules->arrow_kind_count ||
        !zeno_xyz_is_within(target, ZENO_MOST_QUERY_METRES))
        return false;
    const zeno_arrow_rules *kind = &rules->arrows[arrow_kind];
    float height = zeno_body_capsule(&zeno_prediction_newest(&client->prediction)->body, &rules->movement).height;
    zeno_position from = zeno_chest_of(zeno_prediction_drawn_position(&client->prediction), height);
    zeno_arrow_curve curve =
        zeno_arrow_curve_make(from, zeno_arrow_reach(kind, from, zeno_position_of(target)), kind->arc);
    *flight = (zeno_client_flight){
        .curve = {zeno_xyz_of(curve.points[0]), zeno_xyz_of(curve.points[1]), zeno_xyz_of(curve.points[2])},
        .end_t = 1.0,
        .homing = kind->homing,
    };
    zeno_solid_source source;
    zeno_level level = drawn_level(client, &source);
    for (int piece = 0; piece < PREVIEW_PIECES && flight->end_t == 1.0; piece++)
        zeno_cast_along_curve(&level, &curve, kind->radius, (double)piece / PREVIEW_PIECES,
                              (double)(piece + 1) / PREVIEW_PIECES, &flight->end_t);
    return true;
}

/* Sweeps the sphere that is `height` above the capsule's lowest one, and gives the point that it meets. */
static bool touch(const zeno_level *level, const zeno_move_context *context, zeno_position feet, float height,
                  zeno_vector motion, zeno_collision_hit *hit, zeno_xyz *point)
{
    float radius = context->rules.radius;
    zeno_position centre = zeno_position_moved(feet, (zeno_vector){.y = radius + height});
    if (!zeno_cast_sphere(level, centre, motion, radius, hit))
        return false;
    centre = zeno_position_moved(centre, zeno_vector_scale(motion, hit->fraction));
    *point = zeno_xyz_of(zeno_position_moved(centre, zeno_vector_scale(hit->normal, -radius)));
    return true;
}

/* The capsule is taken as a column of spheres, since its own sweep names no point. */
static void find_obstacle(const zeno_level *level, const zeno_move_context *context, zeno_position feet,
                          const zeno_move_input *move, zeno_client_footing *footing)
{
    const zeno_movement_rules *rules = &context->rules;
    zeno_vector motion = zeno_vector_scale(zeno_vector_direction((zeno_vector){move->x, 0, move->z}, (zeno_vector){0}),
                                           FORWARD_REACH_FACTOR * rules->forward_check_distance);
    float nearest = INFINITY;
    for (int sphere = 0; sphere < FORWARD_SPHERES; sphere++) {
        float height = (rules->height - 2.0f * rules->radius) * (float)sphere / (FORWARD_SPHERES - 1);
        zeno_collision_hit hit;
        zeno_xyz point;
        if (touch(level, context, feet, height, motion, &hit, &point) && hit.fraction < nearest &&
            hit.normal.y <= context->walkable_normal_y) {
            nearest = hit.fraction;
            footing->forward_point = point;
            footing->forward_normal = zeno_xyz_of_vector(hit.normal);
        }
    }
}

static zeno_character_probe probe(const zeno_level *level, const zeno_character *character, const zeno_move_input *move,
                                  zeno_move_context context)
{
    const zeno_movement_rules *rules = &context.rules;
    zeno_vector feet = zeno_precise_rounded(character->position);
    float reach = rules->height + rules->radius + rules->ground_check_distance + rules->forward_check_distance;
    zeno_solid_reader reader;
    zeno_near_solids solids;
    zeno_solid_reader_open(&reader, level->solids, level->team);
    zeno_solids_find(&reader, zeno_bounds_grown((zeno_bounds){feet, feet}, reach), character->mount, &solids);
    zeno_solids_prepare(&solids, character, true, NULL, &context);
    context.solids = solids.count > 0 ? &solids : NULL;
    return zeno_character_probe_ground(character, move, &context);
}

bool zeno_client_get_footing(const zeno_client *client, zeno_client_footing *footing)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played)
        return false;
    const zeno_predicted_tick *predicted = zeno_prediction_newest(&client->prediction);
    zeno_move_context own = zeno_body_move_context(
        &predicted->body, &zeno_tick_rules_at(&client->tick_rules, client->prediction.tick)->context);
    const zeno_move_context *context = &own;
    zeno_position feet = predicted->body.character.position;
    zeno_move_input move = zeno_move_unpack(predicted->input.move);
    zeno_solid_source source;
    zeno_level level = zeno_prediction_level(&client->prediction, &source);
    level.team = predicted->body.team;
    zeno_character_probe survey = probe(&level, &predicted->body.character, &move, own);
    *footing = (zeno_client_footing){
        .ground_distance = survey.ground_distance,
        .ground_slope_degrees = survey.ground_slope_degrees,
        .forward_slope_degrees = survey.forward_slope_degrees,
        .slope_factor = survey.slope_factor,
        .forward_blocked = survey.forward_blocked,
        .forward_point = zeno_xyz_of(feet),
    };
    zeno_collision_hit hit;
    zeno_vector down = {.y = -context->rules.ground_check_distance};
    footing->ground_in_reach = touch(&level, context, feet, 0.0f, down, &hit, &footing->ground_point);
    if (survey.forward_blocked)
        find_obstacle(&level, context, feet, &move, footing);
    return true;
}

typedef struct sweep_list {
    zeno_client_sweep *sweeps;
    size_t capacity;
    size_t count;
} sweep_list;

static void note_sweep(void *state, zeno_position from, zeno_position to)
{
    sweep_list *list = state;
    if (list->count++ < list->capacity)
        list->sweeps[list->count - 1] = (zeno_client_sweep){zeno_xyz_of(from), zeno_xyz_of(to)};
}

size_t zeno_client_get_sweeps(const zeno_client *client, zeno_client_sweep *sweeps, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played || !client->options.predict)
        return 0;
    const zeno_prediction *prediction = &client->prediction;
    sweep_list list = {sweeps, capacity, 0};
    zeno_move_context context = zeno_tick_rules_at(&client->tick_rules, prediction->tick)->context;
    context.listener = note_sweep;
    context.listener_state = &list;

    zeno_body body = zeno_prediction_at(prediction, prediction->tick - 1)->body;
    zeno_move_cache cache = prediction->cache;
    zeno_step_input step;
    zeno_prediction_input_of(prediction, prediction->tick, &body, &step);
    zeno_step_body(prediction, prediction->tick, &step, &body, &cache, &context);
    return list.count;
}
