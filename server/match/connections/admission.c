/* Answers a hello: with a refusal, with the slot that the client held before, or with a new one. */
#include "match/connections/connections.h"

#include <sodium.h>
#include <string.h>

static bool may_resume(const zeno_connections *connections, const zeno_hello *hello)
{
    const zeno_slot *slot = zeno_slots_find(connections->slots, hello->resumed_player);
    return slot != NULL && !slot->is_bot && !slot->is_leaving &&
           sodium_memcmp(slot->resume_secret, hello->resume_secret, sizeof slot->resume_secret) == 0;
}

void zeno_connections_welcome(zeno_connections *connections, zeno_peer peer, zeno_player_id id, bool resumed)
{
    const zeno_settings *settings = connections->settings;
    const zeno_simulation *simulation = connections->simulation;
    zeno_slot *slot = &connections->slots->by_id[id];
    bool change_is_pending = simulation->announced.start > simulation->world->tick;
    zeno_session_message message = {.type = ZENO_MESSAGE_WELCOME};
    zeno_welcome *welcome = &message.welcome;
    *welcome = (zeno_welcome){
        .protocol_version = ZENO_PROTOCOL_VERSION,
        .simulation_version = ZENO_SIMULATION_VERSION,
        .player = id,
        .resumed = resumed,
        .may_tune = slot->grant.may_tune,
        .takes_chat = simulation->mode->chat != NULL,
        .takes_messages = !slot->is_spectator || simulation->mode->spectator_message != NULL,
        .shown_vars = simulation->step != NULL ? (uint16_t)simulation->step->shown_vars : 0,
        .map_edition = (uint8_t)simulation->map_number,
        .tick = simulation->world->tick,
        .snapshot_rate = settings->snapshot_rate,
        .position_bits = connections->replication->position_bits,
        .timeout_ms = (uint32_t)(settings->timeout_seconds * 1000.0f),
        .resume_grace_ms = (uint32_t)(settings->resume_grace_seconds * 1000.0f),
        .map_size = (uint32_t)simulation->map->size,
        .rules_revision = simulation->announced.revision - (change_is_pending ? 1 : 0),
        .rules = simulation->world->rules,
    };
    memcpy(welcome->server_name, settings->name, sizeof welcome->server_name);
    memcpy(welcome->resume_secret, slot->resume_secret, sizeof welcome->resume_secret);
    memcpy(welcome->map_hash, simulation->map->hash, sizeof welcome->map_hash);

    slot->is_served = false;
    slot->peer = peer;
    slot->host = zeno_transport_host(connections->transport, peer);
    connections->by_peer[peer] = (zeno_connection){
        .state = ZENO_CONNECTION_LOADING,
        .player = id,
        .rules_revision = welcome->rules_revision,
        .heard_at = connections->now,
        .advanced_at = connections->now,
    };
    zeno_connections_send(connections, peer, &message);
}

static const char *const REJECTION_NAMES[ZENO_REJECTION_COUNT] = {
    [ZENO_REJECTION_NONE] = "none",           [ZENO_REJECTION_VERSION] = "version",
    [ZENO_REJECTION_FULL] = "full",           [ZENO_REJECTION_DRAINING] = "draining",
    [ZENO_REJECTION_SPECTATOR] = "spectator", [ZENO_REJECTION_BANNED] = "banned",
    [ZENO_REJECTION_PASSWORD] = "password",   [ZENO_REJECTION_TOKEN] = "token",
    [ZENO_REJECTION_STEP] = "step",
};

const char *zeno_rejection_name(zeno_rejection rejection)
{
    return REJECTION_NAMES[rejection];
}

static void drop_holder(zeno_connections *connections, zeno_player_id id)
{
    zeno_peer peer = connections->slots->by_id[id].peer;
    if (peer == ZENO_NO_PEER)
        return;
    zeno_session_message message = {.type = ZENO_MESSAGE_FAREWELL,
                                    .farewell = {ZENO_FAREWELL_DROPPED, "the player has joined from elsewhere"}};
    zeno_connections_send(connections, peer, &message);
    zeno_connections_drop(connections, peer);
}

static zeno_player_id find_identity(const zeno_connections *connections, const char *identity)
{
    for (zeno_player_id id = 0; identity[0] != '\0' && id < connections->slots->limit; id++) {
        const zeno_slot *slot = &connections->slots->by_id[id];
        if (slot->taken && !slot->is_leaving && strcmp(slot->grant.identity, identity) == 0)
            return id;
    }
    return ZENO_NO_PLAYER;
}

static zeno_rejection check_versions(const zeno_hello *hello, zeno_error *why)
{
    if (hello->protocol_version == ZENO_PROTOCOL_VERSION && hello->simulation_version == ZENO_SIMULATION_VERSION)
        return ZENO_REJECTION_NONE;
    zeno_fail(why,
              "the server has protocol version %u and simulation version %u, and the client has %u and %u; use the "
              "same release of Zeno on both",
              ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION, hello->protocol_version, hello->simulation_version);
    return ZENO_REJECTION_VERSION;
}

/* Only a client that predicts a body runs the step. */
static zeno_rejection check_step(const zeno_connections *connections, const zeno_hello *hello, zeno_error *why)
{
    zeno_step_identity own = zeno_step_identity_of(connections->simulation->step);
    if (!hello->predicts || hello->spectates || zeno_step_identity_equal(&own, &hello->step))
        return ZENO_REJECTION_NONE;
    zeno_fail(why, "the server has %s, and the client has %s", zeno_step_identity_text(&own).text,
              zeno_step_identity_text(&hello->step).text);
    return ZENO_REJECTION_STEP;
}

static bool is_full(const zeno_connections *connections)
{
    return connections->slots->counters.players == connections->settings->max_players;
}

/* The client that has been idle for longest, if that is `idle_timeout` or more; or ZENO_NO_PLAYER. */
static zeno_player_id find_idlest(const zeno_connections *connections)
{
    const zeno_world *world = connections->simulation->world;
    float timeout = connections->settings->idle_timeout_seconds;
    zeno_tick latest = world->tick - zeno_ticks_of(timeout, world->rules.tick_rate);
    zeno_player_id idlest = ZENO_NO_PLAYER;
    for (zeno_player_id id = 0; timeout > 0.0f && id < connections->slots->limit; id++) {
        const zeno_slot *slot = &connections->slots->by_id[id];
        if (slot->taken && !slot->is_bot && !slot->is_leaving && connections->inputs->by_id[id].active_tick <= latest) {
            latest = connections->inputs->by_id[id].active_tick;
            idlest = id;
        }
    }
    return idlest;
}

/* The slot is needed at once, and its player did not choose to go, so they owe no kill. */
static void drop_idlest(zeno_connections *connections)
{
    zeno_player_id id = find_idlest(connections);
    const zeno_slot *slot = &connections->slots->by_id[id];
    zeno_connections_remove_player(connections, id);
    if (slot->peer == ZENO_NO_PEER)
        zeno_connections_free_slot(connections, id);
    else
        zeno_connections_end(connections, slot->peer, ZENO_FAREWELL_DROPPED,
                             "the server is full, and the player was idle for %g s (idle_timeout), so a newcomer has "
                             "their place",
                             (double)connections->settings->idle_timeout_seconds);
}

static zeno_rejection check_room(const zeno_connections *connections, const zeno_hello *hello, bool has_slot,
                                 zeno_error *why)
{
    if (hello->spectates && !connections->settings->spectators) {
        zeno_fail(why, "the server takes no spectators");
        return ZENO_REJECTION_SPECTATOR;
    }
    if (!has_slot && connections->draining) {
        zeno_fail(why, "the server takes no new players, as it is about to close");
        return ZENO_REJECTION_DRAINING;
    }
    if (!has_slot && is_full(connections) && find_idlest(connections) == ZENO_NO_PLAYER) {
        zeno_fail(why, "the server is full (max_players is %u)", connections->settings->max_players);
        return ZENO_REJECTION_FULL;
    }
    return ZENO_REJECTION_NONE;
}

/* One identity has one slot. A new client that proves it takes the player over, unless only one of the two watches. */
static zeno_player_id assign_slot(zeno_connections *connections, const zeno_hello *hello, const zeno_grant *grant,
                                  zeno_player_id id)
{
    if (id != ZENO_NO_PLAYER)
        drop_holder(connections, id);
    if (id != ZENO_NO_PLAYER && connections->slots->by_id[id].is_spectator != hello->spectates) {
        zeno_connections_free_slot(connections, id);
        id = ZENO_NO_PLAYER;
    }
    if (id == ZENO_NO_PLAYER && is_full(connections))
        drop_idlest(connections);
    if (id == ZENO_NO_PLAYER)
        id = zeno_slots_take(connections->slots, grant->name[0] != '\0' ? grant->name : hello->name, connections->now);
    zeno_inputs_assign(connections->inputs, id, connections->simulation->world->tick);
    zeno_slot *slot = &connections->slots->by_id[id];
    slot->grant = *grant;
    slot->is_spectator = hello->spectates;
    slot->predicts = hello->predicts;
    randombytes_buf(slot->resume_secret, sizeof slot->resume_secret);
    return id;
}

/* A slot is kept for a lost connection, which the transport no longer counts. Without this, one address could fill the
 * server by joining and vanishing. */
static void limit_kept_slots(zeno_connections *connections, uint32_t host)
{
    uint32_t limit = connections->settings->connections_per_address;
    if (limit == 0 || zeno_address_ranges_hold(&connections->exempt, host))
        return;
    uint32_t count = 0;
    zeno_player_id longest_lost = ZENO_NO_PLAYER;
    for (zeno_player_id id = 0; id < connections->slots->limit; id++) {
        const zeno_slot *slot = &connections->slots->by_id[id];
        if (!slot->taken || slot->is_bot || slot->is_leaving || slot->host != host)
            continue;
        count++;
        if (slot->peer == ZENO_NO_PEER && (longest_lost == ZENO_NO_PLAYER ||
                                           slot->abandoned_at < connections->slots->by_id[longest_lost].abandoned_at))
            longest_lost = id;
    }
    if (count > limit && longest_lost != ZENO_NO_PLAYER) {
        ZENO_LOG_ABOUT_PEER(connections,
                            "\"%s\" (player %u) is gone, as their address holds connections_per_address places",
                            connections->slots->by_id[longest_lost].name, longest_lost);
        zeno_connections_free_slot(connections, longest_lost);
    }
}

static zeno_rejection try_to_admit(zeno_connections *connections, zeno_peer peer, const zeno_hello *hello,
                                   zeno_error *why)
{
    const zeno_authorizer *authorizer = &connections->authorizer;
    zeno_rejection rejection = check_versions(hello, why);
    if (rejection == ZENO_REJECTION_NONE)
        rejection = check_step(connections, hello, why);
    if (rejection != ZENO_REJECTION_NONE)
        return rejection;

    bool resumes = may_resume(connections, hello);
    zeno_join_request request = {zeno_transport_host(connections->transport, peer), hello->credential, resumes};
    zeno_grant grant = resumes ? connections->slots->by_id[hello->resumed_player].grant : (zeno_grant){0};
    if (authorizer->inspect != NULL)
        rejection = authorizer->inspect(authorizer->context, &request, &grant, why);
    if (rejection != ZENO_REJECTION_NONE)
        return rejection;
    if (resumes) {
        drop_holder(connections, hello->resumed_player);
        connections->slots->counters.resumes++;
        zeno_connections_welcome(connections, peer, hello->resumed_player, true);
        return ZENO_REJECTION_NONE;
    }

    zeno_player_id held = find_identity(connections, grant.identity);
    /* One who turns to watching while they owe a kill needs a second slot, as their player stays for a tick. */
    bool has_slot =
        held != ZENO_NO_PLAYER && !(hello->spectates && zeno_connections_killer(connections, held) != ZENO_NO_PLAYER);
    rejection = check_room(connections, hello, has_slot, why);
    if (rejection == ZENO_REJECTION_NONE && authorizer->admit != NULL)
        rejection = authorizer->admit(authorizer->context, &request, why);
    if (rejection == ZENO_REJECTION_NONE)
        zeno_connections_welcome(connections, peer, assign_slot(connections, hello, &grant, held), false);
    return rejection;
}

void zeno_connections_admit(zeno_connections *connections, zeno_peer peer, const zeno_hello *hello)
{
    zeno_error why;
    zeno_rejection rejection = try_to_admit(connections, peer, hello, &why);
    if (rejection == ZENO_REJECTION_NONE) {
        limit_kept_slots(connections, zeno_transport_host(connections->transport, peer));
        return;
    }
    connections->slots->counters.turned_away[rejection]++;
    zeno_connections_end(connections, peer, ZENO_FAREWELL_REFUSED, "%s", why.message);
}
