/* What there is to draw in one frame, whether it comes from a server or from a recording. */
#ifndef ZENO_VIEWER_RENDER_SCENE_H
#define ZENO_VIEWER_RENDER_SCENE_H

#include "viewer/render/space.h"

enum {
    ZENO_MOST_SCENE_PLAYERS = 4096,
    ZENO_MOST_SCENE_ARROWS = 2048,
    ZENO_MOST_SCENE_EFFECTS = 8,
};

typedef struct zeno_drawn_capsule {
    float radius, height;
} zeno_drawn_capsule;

typedef struct zeno_scene {
    bool is_ready; /* until then there is no map and nobody */
    const void *source;
    bool (*cast_ray)(const void *source, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);
    bool (*get_part)(const void *source, uint32_t index, zeno_client_map *mesh);

    uint32_t map_serial;
    zeno_client_map map;
    float max_slope_degrees;
    float full_health;
    float world_time_scale;
    float time_scale; /* the local player's own, or else the world's */

    uint32_t own_id; /* ZENO_CLIENT_NOBODY for whoever only watches */
    size_t player_count;
    zeno_client_player players[ZENO_MOST_SCENE_PLAYERS];
    zeno_client_player_details details[ZENO_MOST_SCENE_PLAYERS]; /* in the same order */
    size_t arrow_count;
    zeno_client_arrow arrows[ZENO_MOST_SCENE_ARROWS];
    size_t effect_count;
    zeno_client_effect effects[ZENO_MOST_SCENE_EFFECTS];
    const char *effect_names[ZENO_MOST_SCENE_EFFECTS];
    size_t entity_count;
    zeno_entity entities[ZENO_MOST_ENTITIES];
    const char *match_text;
    const char *own_text; /* in a replay, that of whoever is followed */
} zeno_scene;

/* The scene holds until the client's next update. */
void zeno_scene_read_client(zeno_scene *scene, const zeno_client *client, bool is_spectator);

/* NULL if they are not in view. */
const zeno_client_player *zeno_scene_find(const zeno_scene *scene, uint32_t id);

/* The first player after `id` in the order of ids, or before it, going round; ZENO_CLIENT_NOBODY if there is none. */
uint32_t zeno_scene_next_player(const zeno_scene *scene, uint32_t id, bool backwards);

/* The share of the way from `from` to `to` that is clear of the map and the movers: 1 for all of it. */
float zeno_scene_clear_share(const zeno_scene *scene, vec3s from, vec3s to);

/* Whether the local player passes through a mover. */
bool zeno_scene_is_open(const zeno_scene *scene, const zeno_entity *mover);

/* The same as the clear share, but through the movers that are open to the local player. */
float zeno_scene_passable_share(const zeno_scene *scene, vec3s from, vec3s to);

/* The slowest bubble that runs around the local player and does not exempt them; or NULL. */
const zeno_entity *zeno_scene_own_bubble(const zeno_scene *scene);

/* These take one of the scene's own players. */
const zeno_client_player_details *zeno_scene_details(const zeno_scene *scene, const zeno_client_player *player);
zeno_drawn_capsule zeno_scene_capsule(const zeno_scene *scene, const zeno_client_player *player);
vec3s zeno_scene_chest(const zeno_scene *scene, const zeno_client_player *player);

#endif
