/* Answers a hello: with a refusal, with the seat that the client held before, or with a new one. */
#include "match/state.h"

#include "transport/address.h"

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

void zeno_welcome_to_seat(zeno_match *match, zeno_peer peer, zeno_player_id id, bool resumed)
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
        .may_tune = match->seats[id].pass.may_tune,
        .map_edition = match->map_edition,
        .tick = match->world->tick,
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
    match->seats[id].host = zeno_transport_host(match->options.transport, peer);
    match->connections[peer] = (zeno_connection){
        .state = ZENO_CONNECTION_LOADING,
        .player = id,
        .rules_revision = welcome->rules_revision,
        .heard_at = match->now,
        .advanced_at = match->now,
    };
    zeno_connection_send(match, peer, &message);
}

static const char *const REJECTION_NAMES[ZENO_REJECTION_COUNT] = {
    [ZENO_REJECTION_NONE] = "none",           [ZENO_REJECTION_VERSION] = "version",
    [ZENO_REJECTION_FULL] = "full",           [ZENO_REJECTION_DRAINING] = "draining",
    [ZENO_REJECTION_SPECTATOR] = "spectator", [ZENO_REJECTION_BANNED] = "banned",
    [ZENO_REJECTION_PASSWORD] = "password",   [ZENO_REJECTION_TOKEN] = "token",
};

const char *zeno_rejection_name(zeno_rejection rejection)
{
    return REJECTION_NAMES[rejection];
}

static void hang_up_on_holder(zeno_match *match, zeno_player_id id)
{
    zeno_peer peer = match->seats[id].peer;
    if (peer == ZENO_NO_PEER)
        return;
    zeno_session_message message = {.type = ZENO_MESSAGE_FAREWELL,
                                    .farewell = {ZENO_FAREWELL_DROPPED, "the player has joined from elsewhere"}};
    zeno_connection_send(match, peer, &message);
    zeno_connection_forget(match, peer);
    zeno_transport_close(match->options.transport, peer);
}

static zeno_player_id find_identity(const zeno_match *match, const char *identity)
{
    for (zeno_player_id id = 0; identity[0] != '\0' && id < match->seat_limit; id++) {
        if (match->seats[id].taken && strcmp(match->seats[id].pass.identity, identity) == 0)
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

static zeno_rejection check_room(const zeno_match *match, const zeno_hello *hello, bool has_seat, zeno_error *why)
{
    if (hello->spectates && !match->settings.spectators) {
        zeno_fail(why, "the server takes no spectators");
        return ZENO_REJECTION_SPECTATOR;
    }
    if (!has_seat && match->draining) {
        zeno_fail(why, "the server takes no new players, as it is about to close");
        return ZENO_REJECTION_DRAINING;
    }
    if (!has_seat && match->counters.players == match->settings.max_players) {
        zeno_fail(why, "the server is full (max_players is %u)", match->settings.max_players);
        return ZENO_REJECTION_FULL;
    }
    return ZENO_REJECTION_NONE;
}

/* One identity has one seat. A new client that proves it takes the player over, unless only one of the two watches. */
static zeno_player_id seat_newcomer(zeno_match *match, const zeno_hello *hello, const zeno_pass *pass,
                                    zeno_player_id held)
{
    zeno_player_id id = held;
    if (held != ZENO_NO_PLAYER) {
        hang_up_on_holder(match, held);
        zeno_input_buffer_reset(&match->seats[held].inputs, match->world->tick, false);
    }
    if (held != ZENO_NO_PLAYER && match->seats[held].is_spectator != hello->spectates) {
        zeno_seat_free(match, held);
        id = ZENO_NO_PLAYER;
    }
    if (id == ZENO_NO_PLAYER)
        id = zeno_seat_take(match, pass->name[0] != '\0' ? pass->name : hello->name);
    zeno_seat *seat = &match->seats[id];
    seat->pass = *pass;
    seat->is_spectator = hello->spectates;
    randombytes_buf(seat->resume_secret, sizeof seat->resume_secret);
    return id;
}

static bool is_exempt(const zeno_match *match, uint32_t host)
{
    zeno_address_ranges exempt;
    zeno_error ignored; /* The transport has refused a bad list already. */
    return zeno_address_ranges_parse(match->settings.exempt_addresses, &exempt, &ignored) &&
           zeno_address_ranges_hold(&exempt, host);
}

/* A place is kept for a lost connection, which the transport no longer counts. Without this, one address could fill the
 * server by joining and vanishing. */
static void limit_kept_places(zeno_match *match, uint32_t host)
{
    uint32_t limit = match->settings.connections_per_address;
    if (limit == 0 || is_exempt(match, host))
        return;
    uint32_t places = 0;
    zeno_player_id longest_lost = ZENO_NO_PLAYER;
    for (zeno_player_id id = 0; id < match->seat_limit; id++) {
        const zeno_seat *seat = &match->seats[id];
        if (!seat->taken || seat->is_bot || seat->host != host)
            continue;
        places++;
        if (seat->peer == ZENO_NO_PEER &&
            (longest_lost == ZENO_NO_PLAYER || seat->abandoned_at < match->seats[longest_lost].abandoned_at))
            longest_lost = id;
    }
    if (places > limit && longest_lost != ZENO_NO_PLAYER) {
        ZENO_LOG_ABOUT_PEER(match, "\"%s\" (player %u) is gone, as their address holds connections_per_address places",
                            match->seats[longest_lost].name, longest_lost);
        zeno_seat_free(match, longest_lost);
    }
}

static zeno_rejection try_to_admit(zeno_match *match, zeno_peer peer, const zeno_hello *hello, zeno_error *why)
{
    const zeno_authorizer *authorizer = &match->options.authorizer;
    zeno_rejection rejection = check_versions(hello, why);
    if (rejection != ZENO_REJECTION_NONE)
        return rejection;

    bool resumes = may_resume(match, hello);
    zeno_join_request applicant = {zeno_transport_host(match->options.transport, peer), hello->credential, resumes};
    zeno_pass pass = resumes ? match->seats[hello->resumed_player].pass : (zeno_pass){0};
    if (authorizer->inspect != NULL)
        rejection = authorizer->inspect(authorizer->context, &applicant, &pass, why);
    if (rejection != ZENO_REJECTION_NONE)
        return rejection;
    if (resumes) {
        hang_up_on_holder(match, hello->resumed_player);
        match->counters.resumes++;
        zeno_welcome_to_seat(match, peer, hello->resumed_player, true);
        return ZENO_REJECTION_NONE;
    }

    zeno_player_id held = find_identity(match, pass.identity);
    rejection = check_room(match, hello, held != ZENO_NO_PLAYER, why);
    if (rejection == ZENO_REJECTION_NONE && authorizer->let_in != NULL)
        rejection = authorizer->let_in(authorizer->context, &applicant, why);
    if (rejection == ZENO_REJECTION_NONE)
        zeno_welcome_to_seat(match, peer, seat_newcomer(match, hello, &pass, held), false);
    return rejection;
}

void zeno_admit(zeno_match *match, zeno_peer peer, const zeno_hello *hello)
{
    zeno_error why;
    zeno_rejection rejection = try_to_admit(match, peer, hello, &why);
    if (rejection == ZENO_REJECTION_NONE) {
        limit_kept_places(match, zeno_transport_host(match->options.transport, peer));
        return;
    }
    match->counters.turned_away[rejection]++;
    zeno_connection_end(match, peer, ZENO_FAREWELL_REFUSED, "%s", why.message);
}
