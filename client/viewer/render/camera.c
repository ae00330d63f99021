#include "viewer/render/camera.h"

#include "viewer/render/entity_shape.h"

#define NEAR_METRES 0.05f
#define FAR_METRES 4000.0f
#define MOST_PITCH_DEGREES 88.0f
#define CLEARANCE_METRES 0.14f /* more than from the eye to a corner of the near plane */
#define BOOM_RETURN_SECONDS 0.2f
#define RESIZE_SECONDS 0.07f
#define SEE_THROUGH_METRES 0.3f
#define AIM_METRES 1000.0f
#define NEAREST_AIM_METRES 0.5f /* or the look would swing aside at a wall */
#define LOCK_ON_DEGREES 14.0f

static vec3s forward_of(const zeno_camera *camera)
{
    return zeno_facing(camera->yaw_degrees, camera->pitch_degrees);
}

void zeno_camera_turn(zeno_camera *camera, float yaw_degrees, float pitch_degrees)
{
    camera->yaw_degrees = remainderf(camera->yaw_degrees + yaw_degrees, 360.0f);
    camera->pitch_degrees = glm_clamp(camera->pitch_degrees + pitch_degrees, -MOST_PITCH_DEGREES, MOST_PITCH_DEGREES);
}

/* A bundle of parallel rays stands in for a sphere. They start inside the capsule, and so clear of the map. */
static float room_for_boom(const zeno_scene *scene, vec3s head, vec3s boom, float radius)
{
    float length = glms_vec3_norm(boom);
    vec3s direction = glms_vec3_divs(boom, length);
    vec3s side = glms_vec3_scale(zeno_across(direction), fminf(CLEARANCE_METRES, 0.8f * radius));
    float reach = length + CLEARANCE_METRES;
    float room = zeno_scene_passable_share(scene, head, zeno_along(head, direction, reach));
    for (int ray = 0; ray < 8; ray++) {
        vec3s from = glms_vec3_add(head, glms_vec3_rotate(side, GLM_PI_4f * (float)ray, direction));
        room = fminf(room, zeno_scene_passable_share(scene, from, zeno_along(from, direction, reach)));
    }
    return glm_clamp_zo((room * reach - CLEARANCE_METRES) / length);
}

/* While a capsule shrinks the head lags above it, where a ceiling may be. */
static void place_head(zeno_camera *camera, const zeno_scene *scene, const zeno_client_player *player, float seconds)
{
    zeno_drawn_capsule capsule = zeno_scene_capsule(scene, player);
    bool is_same = camera->sized_player == player->id && camera->capsule.height > 0.0f;
    float kept = is_same ? expf(-seconds / RESIZE_SECONDS) : 0.0f;
    camera->capsule.radius = glm_lerp(capsule.radius, camera->capsule.radius, kept);
    camera->capsule.height = glm_lerp(capsule.height, camera->capsule.height, kept);
    camera->sized_player = player->id;

    vec3s head = zeno_above(zeno_point_of(player->position), capsule.height - capsule.radius);
    float lag = (camera->capsule.height - camera->capsule.radius) - (capsule.height - capsule.radius);
    if (lag > 0.0f) {
        float reach = lag + CLEARANCE_METRES;
        lag = fmaxf(reach * zeno_scene_clear_share(scene, head, zeno_above(head, reach)) - CLEARANCE_METRES, 0.0f);
    }
    camera->head = zeno_above(head, lag);
}

void zeno_camera_follow(zeno_camera *camera, const zeno_scene *scene, const zeno_client_player *player, float seconds)
{
    place_head(camera, scene, player, seconds);
    camera->eye = camera->head;
    if (camera->mode == ZENO_CAMERA_FIRST_PERSON) {
        camera->boom_share = 0.0f;
        return;
    }
    vec3s over_shoulder = zeno_above(glms_vec3_scale(zeno_right_of(camera->yaw_degrees), 0.4f), 0.25f);
    vec3s boom = glms_vec3_scale(zeno_along(over_shoulder, forward_of(camera), -2.9f), camera->capsule.height);
    float eased = 1.0f - (1.0f - camera->boom_share) * expf(-seconds / BOOM_RETURN_SECONDS);
    camera->boom_share = fminf(eased, room_for_boom(scene, camera->head, boom, camera->capsule.radius));
    camera->eye = zeno_along(camera->head, boom, camera->boom_share);
}

bool zeno_camera_follows(const zeno_camera *camera, uint32_t player)
{
    return camera->mode != ZENO_CAMERA_FREE && player == camera->followed && player != ZENO_CLIENT_NOBODY;
}

bool zeno_camera_is_inside(const zeno_camera *camera, uint32_t player)
{
    return zeno_camera_follows(camera, player) &&
           glms_vec3_distance(camera->eye, camera->head) < 3.0f * camera->capsule.radius;
}

bool zeno_camera_sees_through(const zeno_camera *camera, const zeno_entity *entity)
{
    if (zeno_entity_is_zone(entity) || zeno_camera_follows(camera, entity->carrier))
        return true;
    vec3s boom = glms_vec3_sub(camera->head, camera->eye);
    float length = camera->mode == ZENO_CAMERA_FREE ? 0.0f : glms_vec3_norm(boom);
    vec3s direction = length > 0.0f ? glms_vec3_divs(boom, length) : zeno_point(0, 1, 0);
    return zeno_entity_ray_distance(entity, camera->eye, direction, SEE_THROUGH_METRES) <= length;
}

/* How far along the ray it passes through the player; infinite if it does not. */
static float distance_to_player(const zeno_scene *scene, const zeno_client_player *player, vec3s from, vec3s forward)
{
    vec3s feet = zeno_point_of(player->position);
    zeno_drawn_capsule capsule = zeno_scene_capsule(scene, player);
    float level_square = forward.x * forward.x + forward.z * forward.z;
    float distance = ((feet.x - from.x) * forward.x + (feet.z - from.z) * forward.z) / level_square;
    vec3s passing = glms_vec3_sub(zeno_along(from, forward, distance), feet);
    bool is_hit = distance > 0.0f && hypotf(passing.x, passing.z) < 1.5f * capsule.radius && passing.y > 0.0f &&
                  passing.y < capsule.height;
    return is_hit ? distance : INFINITY;
}

static float distance_to_entities(const zeno_camera *camera, const zeno_scene *scene, vec3s from, float distance)
{
    vec3s forward = forward_of(camera);
    for (const zeno_entity *entity = scene->entities; entity < scene->entities + scene->entity_count; entity++) {
        bool is_plain = !entity->solid && !entity->bubble; /* the scene's rays meet movers */
        float to_entity = is_plain ? zeno_entity_ray_distance(entity, from, forward, 0.0f) : INFINITY;
        if (to_entity < distance && !zeno_camera_sees_through(camera, entity))
            distance = to_entity;
    }
    return distance;
}

static void look_from_chest(zeno_aim *aim, const zeno_camera *camera, const zeno_scene *scene, vec3s target)
{
    const zeno_client_player *own = zeno_scene_find(scene, scene->own_id);
    if (own == NULL)
        return;
    vec3s way = glms_vec3_sub(target, zeno_scene_chest(scene, own));
    aim->yaw_offset_degrees = remainderf(glm_deg(atan2f(-way.x, -way.z)) - camera->yaw_degrees, 360.0f);
    aim->pitch_offset_degrees = glm_deg(atan2f(way.y, hypotf(way.x, way.z))) - camera->pitch_degrees;
}

zeno_aim zeno_camera_aim(const zeno_camera *camera, const zeno_scene *scene)
{
    /* What lies between the camera and its player is no target. */
    vec3s forward = forward_of(camera);
    vec3s from = zeno_along(camera->eye, forward, glms_vec3_dot(glms_vec3_sub(camera->head, camera->eye), forward));
    float distance = AIM_METRES * zeno_scene_clear_share(scene, from, zeno_along(from, forward, AIM_METRES));
    float best_alignment = cosf(glm_rad(LOCK_ON_DEGREES));
    uint32_t nearest = ZENO_CLIENT_NOBODY;
    for (const zeno_client_player *player = scene->players; player < scene->players + scene->player_count; player++) {
        if (!player->alive || player->id == scene->own_id)
            continue;
        distance = fminf(distance, distance_to_player(scene, player, from, forward));
        vec3s toward = glms_vec3_normalize(glms_vec3_sub(zeno_scene_chest(scene, player), from));
        if (glms_vec3_dot(toward, forward) > best_alignment) {
            best_alignment = glms_vec3_dot(toward, forward);
            nearest = player->id;
        }
    }
    distance = distance_to_entities(camera, scene, from, distance);
    zeno_aim aim = {.point = zeno_along(from, forward, distance), .nearest_player = nearest};
    look_from_chest(&aim, camera, scene, zeno_along(from, forward, fmaxf(distance, NEAREST_AIM_METRES)));
    return aim;
}

mat4s zeno_camera_matrix(const zeno_camera *camera)
{
    return glms_mat4_mul(glms_perspective(glm_rad(ZENO_FIELD_OF_VIEW_DEGREES), camera->aspect, NEAR_METRES, FAR_METRES),
                         glms_look(zeno_point(0, 0, 0), forward_of(camera), zeno_point(0, 1, 0)));
}

bool zeno_camera_project(const zeno_camera *camera, vec3s point, vec2s *shares)
{
    vec4s clip = glms_mat4_mulv(zeno_camera_matrix(camera), glms_vec4(glms_vec3_sub(point, camera->eye), 1.0f));
    if (clip.w < NEAR_METRES || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w)
        return false;
    *shares = (vec2s){{0.5f + 0.5f * clip.x / clip.w, 0.5f - 0.5f * clip.y / clip.w}};
    return true;
}
