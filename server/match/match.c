/* Setting a match up and taking it down, and what its host may ask of it between ticks. */
#include "match/state.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARE_PEERS = 64,
    LEAST_ARROWS = 256,
    ARROWS_PER_PLAYER = 6, /* the default kinds, each fired as often as it may be, keep no more in the air */
};

uint32_t zeno_match_peer_capacity(const zeno_settings *settings)
{
    _Static_assert(ZENO_MOST_PLAYERS + SPARE_PEERS <= ZENO_MOST_PEERS, "a full server needs its spare peers");
    return settings->max_players + SPARE_PEERS;
}

static bool take_memory(zeno_match *match)
{
    const zeno_settings *settings = &match->settings;
    uint32_t players = settings->max_players;
    uint32_t arrows = LEAST_ARROWS + ARROWS_PER_PLAYER * players;
    match->receiver_sizes = (zeno_receiver_sizes){players, arrows, settings->snapshot_rate * 3 / 2 + 4};
    match->connection_capacity = (uint16_t)zeno_transport_peer_capacity(match->options.transport);

    match->seats = calloc(players, sizeof *match->seats);
    match->seat_stores = calloc(players, sizeof *match->seat_stores);
    match->buffered_inputs = calloc((size_t)ZENO_INPUT_WINDOW_TICKS * players, sizeof *match->buffered_inputs);
    match->portraits = calloc(players, sizeof *match->portraits);
    match->inputs = calloc(players, sizeof *match->inputs);
    match->brains = calloc(settings->bots + 1, sizeof *match->brains);
    match->connections = calloc(match->connection_capacity, sizeof *match->connections);
    match->interest = calloc(1, sizeof *match->interest);
    match->arrow_places = calloc(arrows, sizeof *match->arrow_places);
    match->receiver_memory = calloc(players, zeno_receiver_memory_size(match->receiver_sizes));
    match->receiver_sets = calloc(players, sizeof *match->receiver_sets);
    return match->seats != NULL && match->seat_stores != NULL && match->buffered_inputs != NULL &&
           match->receiver_sets != NULL && match->portraits != NULL && match->inputs != NULL && match->brains != NULL &&
           match->connections != NULL && match->interest != NULL && match->arrow_places != NULL &&
           match->receiver_memory != NULL && zeno_news_open(&match->news, players, arrows);
}

zeno_match *zeno_match_create(const zeno_match_options *options, zeno_error *error)
{
    if (sodium_init() < 0) {
        zeno_fail(error, "libsodium could not start");
        return NULL;
    }
    zeno_match *match = calloc(1, sizeof *match);
    if (match != NULL) {
        match->options = *options;
        match->settings = *options->settings;
        match->options.settings = &match->settings;
        if (match->settings.snapshot_rate > match->settings.rules.tick_rate)
            match->settings.snapshot_rate = match->settings.rules.tick_rate;
    }
    if (match == NULL || !take_memory(match)) {
        zeno_match_destroy(match);
        zeno_fail(error, "out of memory for %u players; lower max_players", options->settings->max_players);
        return NULL;
    }
    match->announced = (zeno_announced_rules){.rules = match->settings.rules, .start = options->start_tick};
    match->random.state = options->seed;
    match->position_bits = zeno_position_bits_for(match->settings.view_distance * ZENO_LEAVE_FACTOR);
    match->interest->view_distance = match->settings.view_distance;
    match->interest->snapshot_rate = match->settings.snapshot_rate;
    if (!zeno_worlds_begin(match, options->map, error)) {
        zeno_match_destroy(match);
        return NULL;
    }
    zeno_house_bots_seat(match);
    return match;
}

void zeno_match_destroy(zeno_match *match)
{
    if (match == NULL)
        return;
    zeno_worlds_end(match);
    zeno_news_close(&match->news);
    free(match->receiver_sets);
    free(match->receiver_memory);
    free(match->arrow_places);
    free(match->interest);
    free(match->connections);
    free(match->brains);
    free(match->inputs);
    free(match->portraits);
    free(match->buffered_inputs);
    free(match->seat_stores);
    free(match->seats);
    free(match);
}

void zeno_match_stop(zeno_match *match)
{
    match->stopping = true;
    for (zeno_peer peer = 0; peer < match->connection_capacity; peer++) {
        if (match->connections[peer].state != ZENO_CONNECTION_NONE)
            zeno_connection_end(match, peer, ZENO_FAREWELL_STOPPING, "the server is shutting down");
    }
    zeno_transport_flush(match->options.transport, match->now);
}

bool zeno_match_command(zeno_match *match, const zeno_command *command)
{
    return zeno_world_queue(match->world, command);
}

bool zeno_match_reconfigure(zeno_match *match, const zeno_settings *settings, zeno_error *error)
{
    if (!zeno_match_change_rules(match, &settings->rules, error))
        return false;
    memcpy(match->settings.name, settings->name, sizeof settings->name);
    match->settings.snapshot_bytes = settings->snapshot_bytes;
    match->settings.spectators = settings->spectators;
    return true;
}

void zeno_match_drain(zeno_match *match, bool draining)
{
    match->draining = draining;
}

bool zeno_match_is_draining(const zeno_match *match)
{
    return match->draining;
}

const zeno_settings *zeno_match_settings(const zeno_match *match)
{
    return &match->settings;
}

const zeno_world *zeno_match_world(const zeno_match *match)
{
    return match->world;
}

const zeno_match_counters *zeno_match_count(const zeno_match *match)
{
    return &match->counters;
}
