#include "viewer/render/scene.h"

#include "base/min_max.h"
#include "viewer/render/entity_shape.h"

#define SURFACE_METRES 0.01f

enum {
    MOST_SURFACES_PASSED = 8
};

static bool cast_in_client(const void *client, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    return zeno_client_cast_ray(client, from, to, hit);
}

static bool part_in_client(const void *client, uint32_t index, zeno_client_map *mesh)
{
    return zeno_client_get_part(client, index, mesh);
}

static float rule_of(const zeno_client *client, const char *key)
{
    zeno_client_rule rule = {0};
    zeno_client_get_rule(client, key, &rule);
    return (float)rule.value;
}

static void read_game(zeno_scene *scene, const zeno_client *client)
{
    for (size_t i = 0; i < scene->player_count; i++) {
        scene->details[i] = (zeno_client_player_details){.size = sizeof *scene->details};
        zeno_client_get_details(client, scene->players[i].id, &scene->details[i]);
    }
    scene->entities[0].size = sizeof *scene->entities;
    size_t entities = zeno_client_get_entities(client, scene->entities, ZENO_MOST_ENTITIES);
    scene->entity_count = ZENO_MIN(entities, ZENO_MOST_ENTITIES);
    scene->match_text = zeno_client_get_match_text(client);
    scene->own_text = zeno_client_get_own_text(client);
}

void zeno_scene_read_client(zeno_scene *scene, const zeno_client *client, bool is_spectator)
{
    zeno_client_self self = {.world_time_scale = 1.0};
    scene->is_ready = zeno_client_get_self(client, &self);
    scene->source = client;
    scene->cast_ray = cast_in_client;
    scene->get_part = part_in_client;
    scene->map_serial = zeno_client_get_status(client).map_serial;
    scene->map = zeno_client_get_map(client);
    scene->max_slope_degrees = rule_of(client, "rules.movement.max_slope");
    scene->full_health = rule_of(client, "rules.match.health");
    scene->world_time_scale = (float)self.world_time_scale;

    size_t own = scene->is_ready && !is_spectator;
    scene->own_id = own ? self.player.id : ZENO_CLIENT_NOBODY;
    scene->time_scale = own ? (float)self.time_scale : scene->world_time_scale;
    scene->players[0] = self.player;
    size_t others = zeno_client_get_others(client, scene->players + own, ZENO_MOST_SCENE_PLAYERS - own);
    size_t arrows = zeno_client_get_arrows(client, scene->arrows, ZENO_MOST_SCENE_ARROWS);
    size_t effects = zeno_client_get_effects(client, scene->effects, ZENO_MOST_SCENE_EFFECTS);
    scene->player_count = ZENO_MIN(own + others, ZENO_MOST_SCENE_PLAYERS);
    scene->arrow_count = ZENO_MIN(arrows, ZENO_MOST_SCENE_ARROWS);
    scene->effect_count = ZENO_MIN(effects, ZENO_MOST_SCENE_EFFECTS);
    for (size_t i = 0; i < scene->effect_count; i++) {
        zeno_client_ability skill = {.name = ""};
        zeno_client_get_skill(client, scene->effects[i].skill, &skill);
        scene->effect_names[i] = skill.name;
    }
    read_game(scene, client);
}

const zeno_client_player *zeno_scene_find(const zeno_scene *scene, uint32_t id)
{
    for (size_t i = 0; i < scene->player_count; i++) {
        if (scene->players[i].id == id)
            return &scene->players[i];
    }
    return NULL;
}

uint32_t zeno_scene_next_player(const zeno_scene *scene, uint32_t id, bool backwards)
{
    uint32_t next = ZENO_CLIENT_NOBODY;
    uint32_t least_steps = UINT32_MAX;
    for (size_t i = 0; i < scene->player_count; i++) {
        uint32_t other = scene->players[i].id;
        uint32_t steps = (backwards ? id - other : other - id) - 1;
        if (steps <= least_steps) {
            least_steps = steps;
            next = other;
        }
    }
    return next;
}

float zeno_scene_clear_share(const zeno_scene *scene, vec3s from, vec3s to)
{
    zeno_xyz hit;
    float length = glms_vec3_distance(from, to);
    if (length == 0.0f || !scene->cast_ray(scene->source, zeno_point_to_xyz(from), zeno_point_to_xyz(to), &hit))
        return 1.0f;
    return glms_vec3_distance(from, zeno_point_of(hit)) / length;
}

bool zeno_scene_is_open(const zeno_scene *scene, const zeno_entity *mover)
{
    const zeno_client_player *own = mover->open_to_teams != 0 ? zeno_scene_find(scene, scene->own_id) : NULL;
    return own != NULL && own->team < 32 && (mover->open_to_teams >> own->team & 1) != 0;
}

static bool is_within_bounds(const zeno_scene *scene, const zeno_entity *mover, vec3s point)
{
    vec3s most = zeno_entity_half_extent(mover);
    vec3s bounds[] = {glms_vec3_negate(most), most};
    zeno_client_map mesh;
    if (mover->shape == ZENO_SHAPE_PART && scene->get_part(scene->source, mover->part, &mesh)) {
        bounds[0] = glms_vec3_broadcast(INFINITY);
        bounds[1] = glms_vec3_broadcast(-INFINITY);
        for (const float *at = mesh.vertices; at < mesh.vertices + 3 * (size_t)mesh.vertex_count; at += 3) {
            bounds[0] = glms_vec3_minv(bounds[0], zeno_point(at[0], at[1], at[2]));
            bounds[1] = glms_vec3_maxv(bounds[1], zeno_point(at[0], at[1], at[2]));
        }
    }
    vec3s local = glms_vec3_rotate(glms_vec3_sub(point, zeno_entity_centre(mover)), -glm_rad((float)mover->yaw_degrees),
                                   zeno_point(0, 1, 0));
    return glms_vec3_distance(local, glms_vec3_minv(glms_vec3_maxv(local, bounds[0]), bounds[1])) < SURFACE_METRES;
}

static bool is_on_open_mover(const zeno_scene *scene, vec3s point)
{
    for (const zeno_entity *entity = scene->entities; entity < scene->entities + scene->entity_count; entity++) {
        if (zeno_scene_is_open(scene, entity) && is_within_bounds(scene, entity, point))
            return true;
    }
    return false;
}

float zeno_scene_passable_share(const zeno_scene *scene, vec3s from, vec3s to)
{
    float share = zeno_scene_clear_share(scene, from, to);
    for (int i = 0;
         i < MOST_SURFACES_PASSED && share < 1.0f && is_on_open_mover(scene, glms_vec3_lerp(from, to, share)); i++) {
        share = fminf(share + SURFACE_METRES / glms_vec3_distance(from, to), 1.0f);
        share = 1.0f - (1.0f - share) * (1.0f - zeno_scene_clear_share(scene, glms_vec3_lerp(from, to, share), to));
    }
    return share;
}

const zeno_entity *zeno_scene_own_bubble(const zeno_scene *scene)
{
    const zeno_client_player *own = zeno_scene_find(scene, scene->own_id);
    if (own == NULL)
        return NULL;
    const zeno_entity *slowest = NULL;
    float height = zeno_scene_capsule(scene, own).height;
    for (const zeno_entity *entity = scene->entities; entity < scene->entities + scene->entity_count; entity++) {
        if (!entity->bubble || entity->seconds_until_start > 0.0 || entity->seconds_until_end <= 0.0 ||
            (entity->caster_exempt && entity->caster == own->id))
            continue;
        if (zeno_entity_ray_distance(entity, zeno_point_of(own->position), zeno_point(0, 1, 0), 0.0f) <= height &&
            (slowest == NULL || entity->time_scale < slowest->time_scale))
            slowest = entity;
    }
    return slowest;
}

const zeno_client_player_details *zeno_scene_details(const zeno_scene *scene, const zeno_client_player *player)
{
    return &scene->details[player - scene->players];
}

zeno_drawn_capsule zeno_scene_capsule(const zeno_scene *scene, const zeno_client_player *player)
{
    const zeno_client_player_details *details = zeno_scene_details(scene, player);
    return (zeno_drawn_capsule){details->radius, details->height};
}

vec3s zeno_scene_chest(const zeno_scene *scene, const zeno_client_player *player)
{
    return zeno_above(zeno_point_of(player->position), 0.75f * zeno_scene_capsule(scene, player).height);
}
