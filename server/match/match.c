/* Owns the parts of a match, gives each what it needs, and calls them in order. Each folder uses only those before it:
 * slots, input, replication, simulation, connections. */
#include "match/match.h"

#include "match/connections/connections.h"
#include "rules/parameters.h"

#include <sodium.h>
#include <string.h>

enum {
    SPARE_PEERS = 64,
    LEAST_ARROWS = 256,
    ARROWS_PER_PLAYER = 6, /* the default kinds, each fired as often as it may be, keep no more in the air */
};

struct zeno_match {
    zeno_match_options options;
    zeno_settings settings; /* with a snapshot rate that is at most the tick rate */
    zeno_tables tables;
    zeno_slots slots;
    zeno_inputs inputs;
    zeno_simulation simulation;
    zeno_connections connections;
    zeno_replication replication;
};

uint32_t zeno_match_peer_capacity(const zeno_settings *settings)
{
    _Static_assert(ZENO_MOST_PLAYERS + SPARE_PEERS <= ZENO_MOST_PEERS, "a full server needs its spare peers");
    return settings->max_players + SPARE_PEERS;
}

static bool open_parts(zeno_match *match, const zeno_match_options *options, const zeno_rules *rules)
{
    match->options = *options;
    zeno_settings *settings = &match->settings;
    *settings = *options->settings;
    settings->rules = *rules;
    if (settings->snapshot_rate > settings->rules.tick_rate)
        settings->snapshot_rate = settings->rules.tick_rate;
    uint32_t peers = zeno_transport_peer_capacity(options->transport);
    uint32_t arrows = LEAST_ARROWS + ARROWS_PER_PLAYER * settings->max_players;

    match->slots.by_id = zeno_tables_take(&match->tables, settings->max_players, sizeof(zeno_slot));
    zeno_inputs_open(&match->inputs, settings, &match->slots, &match->tables);
    zeno_replication_open(&match->replication, &match->inputs, options->transport, arrows, &match->tables);
    match->simulation = (zeno_simulation){
        .settings = settings,
        .slots = &match->slots,
        .replication = &match->replication,
        .mode = options->mode,
        .step = options->step,
        .mode_config = options->mode_config,
        .observer = options->observer,
        .logger = options->logger,
        .announced = {.rules = settings->rules, .start = options->start_tick},
    };
    match->connections = (zeno_connections){
        .settings = settings,
        .transport = options->transport,
        .slots = &match->slots,
        .inputs = &match->inputs,
        .replication = &match->replication,
        .simulation = &match->simulation,
        .authorizer = options->authorizer,
        .logger = options->logger,
        .by_peer = zeno_tables_take(&match->tables, peers, sizeof(zeno_connection)),
        .capacity = (uint16_t)peers,
    };
    zeno_departures_open(&match->connections.departures, settings->max_players, &match->tables);
    zeno_error ignored; /* The transport has refused a bad list already. */
    (void)zeno_address_ranges_parse(settings->exempt_addresses, &match->connections.exempt, &ignored);
    return !match->tables.out_of_memory;
}

zeno_match *zeno_match_create(const zeno_match_options *options, zeno_error *error)
{
    if (sodium_init() < 0) {
        zeno_fail(error, "libsodium could not start");
        return NULL;
    }
    zeno_rules rules = options->settings->rules;
    if (!zeno_step_bind(options->step, &rules, error))
        return NULL;
    zeno_match *match = calloc(1, sizeof *match);
    if (match == NULL || !open_parts(match, options, &rules)) {
        zeno_match_destroy(match);
        zeno_fail(error, "out of memory for %u players; lower max_players", options->settings->max_players);
        return NULL;
    }
    match->inputs.random.state = options->seed;
    for (uint32_t i = 0; i < match->settings.bots; i++) {
        char name[ZENO_NAME_CAPACITY];
        (void)snprintf(name, sizeof name, "house bot %u", i + 1);
        match->slots.by_id[zeno_slots_take(&match->slots, name, 0)].is_bot = true;
        match->inputs.brains[i] = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, zeno_random_next(&match->inputs.random));
    }
    if (!zeno_simulation_begin(&match->simulation, options->map, error)) {
        zeno_match_destroy(match);
        return NULL;
    }
    return match;
}

void zeno_match_destroy(zeno_match *match)
{
    if (match == NULL)
        return;
    zeno_simulation_end(&match->simulation);
    zeno_tables_free(&match->tables);
    free(match);
}

static void end_phase(const zeno_match *match, zeno_phase phase)
{
    if (match->options.phase_ended != NULL)
        match->options.phase_ended(match->options.context, phase);
}

void zeno_match_tick(zeno_match *match, zeno_nanoseconds now)
{
    zeno_world *world = match->simulation.world;
    match->connections.now = match->simulation.now = now;
    zeno_world_clear_events(world);
    zeno_connections_receive(&match->connections);
    end_phase(match, ZENO_PHASE_RECEIVE);

    zeno_kind_map kinds;
    if (zeno_simulation_advance_rules(&match->simulation, &kinds)) {
        zeno_inputs_renumber(&match->inputs, world->tick + 1, &kinds);
        zeno_departures_renumber(&match->connections.departures, &kinds);
    }
    zeno_inputs_take(&match->inputs, world);
    if (match->replication.hiding != NULL)
        zeno_hiding_check_shots(match->replication.hiding, world, match->inputs.taken);
    zeno_simulation_step(&match->simulation, match->inputs.taken);
    end_phase(match, ZENO_PHASE_SIMULATE);

    zeno_inputs_journal_step(&match->inputs, world);
    zeno_peer overflowed[ZENO_MOST_PLAYER_IDS];
    uint32_t overflow_count = zeno_replication_send(&match->replication, world, match->simulation.runner,
                                                    &match->simulation.announced, overflowed);
    for (uint32_t i = 0; i < overflow_count; i++)
        zeno_connections_drop(&match->connections, overflowed[i]);
    zeno_match_state_send_changes(&match->replication, world);
    zeno_downloads_send(&match->connections);
    ZENO_NOTIFY(&match->options.observer, stepped, world, match->inputs.taken);
    end_phase(match, ZENO_PHASE_SNAPSHOT);

    zeno_transport_flush(match->options.transport, now);
    end_phase(match, ZENO_PHASE_SEND);
}

void zeno_match_stop(zeno_match *match)
{
    match->connections.stopping = true;
    for (zeno_peer peer = 0; peer < match->connections.capacity; peer++) {
        if (match->connections.by_peer[peer].state != ZENO_CONNECTION_NONE)
            zeno_connections_end(&match->connections, peer, ZENO_FAREWELL_STOPPING, "the server is shutting down");
    }
    zeno_transport_flush(match->options.transport, match->connections.now);
}

bool zeno_match_command(zeno_match *match, const zeno_command *command)
{
    return zeno_world_queue(match->simulation.world, command);
}

bool zeno_match_change_rules(zeno_match *match, const zeno_rules *rules, zeno_error *error)
{
    zeno_rules bound = *rules;
    return zeno_step_bind(match->options.step, &bound, error) &&
           zeno_simulation_change_rules(&match->simulation, &bound, error);
}

bool zeno_match_set_time_scale(zeno_match *match, float scale, zeno_error *error)
{
    return zeno_simulation_set_time_scale(&match->simulation, scale, error);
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

bool zeno_match_change_map(zeno_match *match, const zeno_map *map, zeno_error *error)
{
    if (!zeno_simulation_begin(&match->simulation, map, error))
        return false;
    match->connections.departures.count = 0; /* A new world clears everybody's waits. */
    for (zeno_player_id id = 0; id < match->slots.limit; id++) {
        if (match->slots.by_id[id].peer != ZENO_NO_PEER)
            zeno_connections_welcome(&match->connections, match->slots.by_id[id].peer, id, true);
    }
    return true;
}

bool zeno_match_change_mode(zeno_match *match, const zeno_mode *mode, zeno_mode_config *config, const zeno_map *map,
                            zeno_error *error)
{
    zeno_simulation *simulation = &match->simulation;
    const zeno_mode *old_mode = simulation->mode;
    zeno_mode_config *old_config = simulation->mode_config;
    simulation->mode = mode;
    simulation->mode_config = config;
    if (zeno_match_change_map(match, map, error))
        return true;
    simulation->mode = old_mode;
    simulation->mode_config = old_config;
    return false;
}

const char *zeno_match_wanted_map(const zeno_match *match)
{
    return match->simulation.wants_map ? match->simulation.wanted_map : NULL;
}

void zeno_match_deny_map(zeno_match *match, const char *reason)
{
    if (!match->simulation.wants_map)
        return;
    match->simulation.wants_map = false;
    zeno_mode_runner_map_failed(match->simulation.runner, reason);
}

void zeno_match_drain(zeno_match *match, bool draining)
{
    match->connections.draining = draining;
}

bool zeno_match_is_draining(const zeno_match *match)
{
    return match->connections.draining;
}

bool zeno_match_slot_info(const zeno_match *match, uint32_t id, zeno_slot_info *info)
{
    const zeno_slot *slot = zeno_slots_find(&match->slots, id);
    if (slot == NULL)
        return false;
    *info = (zeno_slot_info){
        .name = slot->name,
        .identity = slot->grant.identity,
        .generation = slot->generation,
        .is_bot = slot->is_bot,
        .is_spectator = slot->is_spectator,
        .is_connected = slot->peer != ZENO_NO_PEER,
        .host = slot->host,
        /* An acknowledgement is read on the tick after the one during which it came. */
        .round_trip_ms = fmaxf(match->inputs.by_id[id].buffer.round_trip_ticks - 1.0f, 0.0f) * 1000.0f /
                         (float)match->settings.rules.tick_rate,
        .held_for = slot->taken_at != 0 ? match->connections.now - slot->taken_at : 0,
        .player = zeno_world_player(match->simulation.world, (zeno_player_id)id),
    };
    return true;
}

bool zeno_match_kick(zeno_match *match, uint32_t id, const char *reason, zeno_error *error)
{
    const zeno_slot *slot = zeno_slots_find(&match->slots, id);
    if (slot == NULL)
        return zeno_fail(error, "there is no player %u", id);
    if (slot->is_bot)
        return zeno_fail(error, "player %u is one of the server's own bots; the setting `bots` says how many", id);
    if (slot->peer != ZENO_NO_PEER)
        zeno_connections_end(&match->connections, slot->peer, ZENO_FAREWELL_DROPPED, "%s", reason);
    else
        zeno_connections_free_slot(&match->connections, (zeno_player_id)id);
    return true;
}

void zeno_match_shed(zeno_match *match, zeno_shedding shedding)
{
    match->replication.interest.shedding = shedding;
}

const zeno_settings *zeno_match_settings(const zeno_match *match)
{
    return &match->settings;
}

const char *zeno_match_status_text(const zeno_match *match)
{
    return match->replication.match_text.text;
}

const zeno_world *zeno_match_world(const zeno_match *match)
{
    return match->simulation.world;
}

const zeno_match_counters *zeno_match_count(const zeno_match *match)
{
    return &match->slots.counters;
}
