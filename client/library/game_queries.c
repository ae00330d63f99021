/* What the caller may read of a studio's own game: entities, players' details and status texts. */
#include "library/instance.h"

#include "base/float_mode.h"
#include "base/min_max.h"
#include "base/sized.h"
#include "sim/world/vec3.h"

bool zeno_client_get_details(const zeno_client *client, uint32_t id, zeno_client_player_details *details)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played)
        return false;
    bool is_own = id == client->prediction.player && !client->options.spectate;
    const zeno_remote *remote = client->view != NULL ? zeno_remotes_find(&client->view->remotes, id) : NULL;
    if (!is_own && remote == NULL)
        return false;

    bool is_predicted = is_own && client->options.predict;
    uint32_t shown_vars = client->session.welcome.shown_vars;
    zeno_body body = is_predicted
                         ? zeno_prediction_newest(&client->prediction)->body
                         : zeno_shown_body_expand(is_own ? &client->own_profile.standing.body
                                                         : zeno_remote_pose(&client->view->remotes, remote).body,
                                                  shown_vars);
    zeno_capsule_shape capsule = zeno_body_capsule(&body, &zeno_prediction_rules(&client->prediction)->movement);
    zeno_client_player_details found = {
        .radius = capsule.radius,
        .height = capsule.height,
        .known_vars = is_predicted ? (1U << ZENO_STEP_VARS) - 1 : shown_vars,
        .allowed_arrows = is_own ? ~body.blocked_arrows : 0,
        .allowed_skills = is_own ? ~body.blocked_skills : 0,
        .mount = body.character.mount,
    };
    memcpy(found.vars, body.vars, sizeof found.vars);
    return zeno_sized_copy(details, &found, sizeof found);
}

/* Returns false if the carrier is out of view. */
static bool find_carrier(const zeno_client *client, zeno_player_id id, zeno_position *feet, float *yaw_degrees)
{
    const zeno_remote *remote = zeno_remotes_find(&client->view->remotes, id);
    if (id == client->prediction.player) {
        *feet = zeno_prediction_drawn_position(&client->prediction);
        *yaw_degrees = zeno_input_unpack(&zeno_prediction_newest(&client->prediction)->input).yaw_degrees;
    } else if (remote != NULL) {
        zeno_pose pose = zeno_remote_pose(&client->view->remotes, remote);
        *feet = pose.position;
        *yaw_degrees = pose.yaw_degrees;
    }
    return id == client->prediction.player || remote != NULL;
}

/* A predicted entity is drawn as the local player meets it, and a plain one as the server last had it. */
static bool find_drawn(const zeno_client *client, const zeno_known_entity *known, zeno_entity *entity)
{
    const zeno_entity_state *found = zeno_known_entity_at(known, client->prediction.tick);
    if (found == NULL || !(found->predicted || known->slot.state.predicted))
        found = zeno_known_entity_at(known, ZENO_MAX(client->snapshot_tick, known->slot.since));
    if (found == NULL || found->disabled || zeno_bubble_has_ended(found, client->prediction.tick))
        return false;

    zeno_entity_state state = *found;
    bool follows_trail = found == &known->slot.state && !state.predicted;
    zeno_entity_place place = follows_trail ? zeno_trail_place(&known->trail, &client->clock)
                                            : (zeno_entity_place){state.position, state.yaw_degrees};
    zeno_position feet = zeno_position_moved((zeno_position){0}, place.position);
    if (state.carrier == ZENO_NO_PLAYER) {
        state.position = place.position;
        state.yaw_degrees = place.yaw_degrees;
    } else if (!find_carrier(client, state.carrier, &feet, &place.yaw_degrees) &&
               !(follows_trail && state.seen_by_all)) {
        return false;
    }
    zeno_moment moment =
        zeno_tick_rules_moment(&client->tick_rules, client->entities.parts, zeno_clock_drawn_tick(&client->clock));
    *entity = zeno_entity_of_state(&state, &moment, feet, place.yaw_degrees);
    if (state.solid) {
        zeno_placement placement = zeno_mover_placement(&client->view->remotes, &state, moment.tick);
        entity->position = zeno_vec3_of_position(placement.position);
        entity->yaw_degrees = fmod(placement.yaw_degrees, 360.0);
    }
    return true;
}

size_t zeno_client_get_entities(const zeno_client *client, zeno_entity *entities, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played || client->view == NULL)
        return 0;
    uint32_t stride = capacity > 0 ? entities->size : 0;
    size_t count = 0;
    for (uint32_t i = 0; i < client->entities.count; i++) {
        zeno_entity entity;
        if (!find_drawn(client, &client->entities.items[i], &entity) || count++ >= capacity)
            continue;
        entity.size = stride;
        memcpy((char *)entities + (count - 1) * stride, &entity, ZENO_MIN(stride, sizeof entity));
    }
    return count;
}

bool zeno_client_get_part(const zeno_client *client, uint32_t index, zeno_client_map *mesh)
{
    const zeno_map *map = client->session.map;
    if (map == NULL || index >= map->parts.count)
        return false;
    const zeno_triangle_mesh *part = &map->parts.items[index].mesh;
    *mesh = (zeno_client_map){&part->vertices->x, part->vertex_count, part->indices, part->triangle_count};
    return true;
}

double zeno_client_get_turn(const zeno_client *client)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_prediction_drawn_turn(&client->prediction);
}

const char *zeno_client_get_match_text(const zeno_client *client)
{
    return client->inbox.match_text;
}

const char *zeno_client_get_own_text(const zeno_client *client)
{
    return client->inbox.own_text;
}
