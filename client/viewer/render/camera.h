/* Where the picture is taken from, and what lies under its crosshair. */
#ifndef ZENO_VIEWER_RENDER_CAMERA_H
#define ZENO_VIEWER_RENDER_CAMERA_H

#include "viewer/render/scene.h"

#define ZENO_FIELD_OF_VIEW_DEGREES 62.0f /* from top to bottom */

typedef enum zeno_camera_mode {
    ZENO_CAMERA_THIRD_PERSON,
    ZENO_CAMERA_FIRST_PERSON,
    ZENO_CAMERA_FREE,
} zeno_camera_mode;

typedef struct zeno_camera {
    zeno_camera_mode mode;
    uint32_t followed; /* unless it is free */
    float yaw_degrees;
    float pitch_degrees;
    float aspect;
    vec3s eye;
    vec3s head;       /* of whoever is followed */
    float boom_share; /* how far out it stands behind them, from 0 to 1 */

    /* The size that the camera goes by, which eases toward that player's. */
    zeno_drawn_capsule capsule;
    uint32_t sized_player;
} zeno_camera;

typedef struct zeno_aim {
    vec3s point;             /* on the map or an entity, in a player, or far away */
    uint32_t nearest_player; /* to the crosshair, if any is near it */

    /* What to add to the camera's angles for a look that leads from the player's chest to the point. */
    float yaw_offset_degrees, pitch_offset_degrees;
} zeno_aim;

void zeno_camera_turn(zeno_camera *camera, float yaw_degrees, float pitch_degrees);

/* No part of the map, and no mover that is closed to the player, comes between the player's head and the eye. */
void zeno_camera_follow(zeno_camera *camera, const zeno_scene *scene, const zeno_client_player *player, float seconds);

bool zeno_camera_follows(const zeno_camera *camera, uint32_t player);

/* Whether the followed player would fill the picture. */
bool zeno_camera_is_inside(const zeno_camera *camera, uint32_t player);

/* Whether an entity is drawn clear: a zone, what the followed player carries, and what is in the camera's way. */
bool zeno_camera_sees_through(const zeno_camera *camera, const zeno_entity *entity);

zeno_aim zeno_camera_aim(const zeno_camera *camera, const zeno_scene *scene);

/* From a place relative to the eye to clip space. */
mat4s zeno_camera_matrix(const zeno_camera *camera);

/* Gives shares of the picture from its top left. Returns false for a point that is outside it. */
bool zeno_camera_project(const zeno_camera *camera, vec3s point, vec2s *shares);

#endif
