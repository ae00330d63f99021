/* Answers a hello: with a refusal, with the seat that the client held before, or with a new one. */
#include "match/state.h"

#include <sodium.h>
#include <string.h>

static bool may_resume(const zeno_match *match, const zeno_hello *hello)
{
    if (hello->resumed_player >= match->seat_limit)
        return false;
    const zeno_seat *seat = &match->seats[hello->resumed_player];
    return seat->taken && !seat->is_bot &&
           sodium_memcmp(seat->resume_secret, hello->resume_secret, sizeof seat->resume_secret) == 0;
}

static void welcome(zeno_match *match, zeno_peer peer, zeno_player_id id, bool resumed)
{
    const zeno_settings *settings = &match->settings;
    bool change_is_pending = match->announced.start > match->world->tick;
    zeno_session_message message = {.type = ZENO_MESSAGE_WELCOME};
    zeno_welcome *welcome = &message.welcome;
    *welcome = (zeno_welcome){
        .protocol_version = ZENO_PROTOCOL_VERSION,
        .simulation_version = ZENO_SIMULATION_VERSION,
        .player = id,
        .resumed = resumed,
        .snapshot_rate = settings->snapshot_rate,
        .position_bits = match->position_bits,
        .timeout_ms = (uint32_t)(settings->timeout_seconds * 1000.0f),
        .resume_grace_ms = (uint32_t)(settings->resume_grace_seconds * 1000.0f),
        .map_size = (uint32_t)match->options.map->size,
        .rules_revision = match->announced.revision - (change_is_pending ? 1 : 0),
        .rules = match->world->rules,
    };
    memcpy(welcome->server_name, settings->name, sizeof welcome->server_name);
    memcpy(welcome->resume_secret, match->seats[id].resume_secret, sizeof welcome->resume_secret);
    memcpy(welcome->map_hash, match->options.map->hash, sizeof welcome->map_hash);

    match->seats[id].peer = peer;
    match->connections[peer] = (zeno_connection){
        .state = ZENO_CONNECTION_LOADING,
        .player = id,
        .rules_revision = welcome->rules_revision,
        .heard_at = match->now,
        .advanced_at = match->now,
    };
    zeno_connection_send(match, peer, &message);
}

static void resume(zeno_match *match, zeno_peer peer, zeno_player_id id)
{
    zeno_peer old_peer = match->seats[id].peer;
    if (old_peer != ZENO_NO_PEER) {
        zeno_connection_forget(match, old_peer);
        zeno_transport_close(match->options.transport, old_peer);
    }
    match->counters.resumes++;
    welcome(match, peer, id, true);
}

void zeno_admit(zeno_match *match, zeno_peer peer, const zeno_hello *hello)
{
    if (hello->protocol_version != ZENO_PROTOCOL_VERSION || hello->simulation_version != ZENO_SIMULATION_VERSION) {
        zeno_connection_end(match, peer, ZENO_FAREWELL_REFUSED,
                            "the server has protocol version %u and simulation version %u, and the client has %u and "
                            "%u; use the same release of Zeno on both",
                            ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION, hello->protocol_version,
                            hello->simulation_version);
        return;
    }
    if (may_resume(match, hello)) {
        resume(match, peer, hello->resumed_player);
        return;
    }
    zeno_player_id id = zeno_seat_take(match, hello->name);
    if (id == ZENO_NO_PLAYER) {
        zeno_connection_end(match, peer, ZENO_FAREWELL_REFUSED, "the server is full (max_players is %u)",
                            match->settings.max_players);
        return;
    }
    randombytes_buf(match->seats[id].resume_secret, ZENO_RESUME_SECRET_SIZE);
    welcome(match, peer, id, false);
}
