/* Takes players out of the world and puts them back, so that they gain nothing by it. */
#include "match/connections/connections.h"

#include <string.h>

/* A player who has been silent for this long may be the one who now joins from the same address. */
#define SUSPECT_SILENCE (250 * ZENO_MILLISECOND)

static zeno_fair_play *fair_play_of(const zeno_connections *connections)
{
    return zeno_mode_runner_fair_play(connections->simulation->runner);
}

static zeno_nanoseconds heard_at(const zeno_connections *connections, zeno_player_id id)
{
    const zeno_slot *slot = &connections->slots->by_id[id];
    return slot->peer != ZENO_NO_PEER ? connections->by_peer[slot->peer].heard_at : slot->heard_at;
}

/* Returns false for a player whom nothing tells from others: one with no identity, at an exempt address. */
static bool find_key(const zeno_connections *connections, const zeno_slot *slot, zeno_player_key *key)
{
    bool has_identity = slot->grant.identity[0] != '\0';
    *key = (zeno_player_key){.host = has_identity ? 0 : slot->host};
    memcpy(key->identity, slot->grant.identity, sizeof key->identity);
    return has_identity || !zeno_address_ranges_hold(&connections->exempt, slot->host);
}

/* One whose link was lost left when they were last heard. */
zeno_player_id zeno_connections_killer(const zeno_connections *connections, zeno_player_id id)
{
    double silent_seconds = (double)(connections->now - heard_at(connections, id)) / ZENO_SECOND;
    return zeno_fair_play_killer(fair_play_of(connections), id, (float)silent_seconds);
}

static bool is_passed_on(const zeno_connections *connections, zeno_player_id id)
{
    return connections->slots->by_id[id].passed_on_at > heard_at(connections, id);
}

static void remember(zeno_connections *connections, zeno_player_id id, bool is_killed)
{
    const zeno_slot *slot = &connections->slots->by_id[id];
    const zeno_world *world = connections->simulation->world;
    zeno_player_key key;
    if (!world->players[id].present || slot->is_leaving || is_passed_on(connections, id) ||
        !find_key(connections, slot, &key))
        return;
    zeno_carryover carryover = zeno_fair_play_carryover(fair_play_of(connections), id, is_killed);
    zeno_departures_add(&connections->departures, world, &key, &carryover);
}

void zeno_connections_remove_player(zeno_connections *connections, zeno_player_id id)
{
    remember(connections, id, false);
    zeno_simulation_leave(connections->simulation, id);
    zeno_texts_set_status(connections->replication, id, "");
}

/* The world changes only within a tick, so the player stays for one more, with no input, to die in it. */
static void forfeit(zeno_connections *connections, zeno_player_id id, zeno_player_id killer)
{
    zeno_world *world = connections->simulation->world;
    zeno_slot *slot = &connections->slots->by_id[id];
    zeno_world_queue(world, &(zeno_command){ZENO_COMMAND_KILL, .player = id, .source = killer});
    zeno_inputs_assign(connections->inputs, id, world->tick);
    remember(connections, id, true);
    slot->is_leaving = true;
    slot->left_tick = world->tick;
}

void zeno_connections_free_slot(zeno_connections *connections, zeno_player_id id)
{
    const zeno_slot *slot = &connections->slots->by_id[id];
    zeno_player_id killer = slot->is_leaving ? ZENO_NO_PLAYER : zeno_connections_killer(connections, id);
    if (killer != ZENO_NO_PLAYER) {
        forfeit(connections, id, killer);
    } else if (!slot->is_leaving || slot->left_tick < connections->simulation->world->tick) {
        zeno_connections_remove_player(connections, id);
        zeno_slots_free(connections->slots, id);
    }
}

/* A client that vanishes leaves no departure until its slot expires, and may be back long before. */
static bool take_from_silent_player(zeno_connections *connections, uint32_t host, zeno_carryover *carryover)
{
    const zeno_world *world = connections->simulation->world;
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        zeno_slot *slot = &connections->slots->by_id[id];
        if (slot->host != host || slot->is_bot || slot->is_leaving || slot->grant.identity[0] != '\0' ||
            is_passed_on(connections, id) ||
            (slot->peer != ZENO_NO_PEER && connections->now - heard_at(connections, id) < SUSPECT_SILENCE))
            continue;
        bool is_killed = zeno_connections_killer(connections, id) != ZENO_NO_PLAYER;
        *carryover = zeno_fair_play_carryover(fair_play_of(connections), id, is_killed);
        slot->passed_on_at = connections->now;
        return true;
    }
    return false;
}

void zeno_connections_add_player(zeno_connections *connections, zeno_player_id id)
{
    const zeno_slot *slot = &connections->slots->by_id[id];
    const zeno_world *world = connections->simulation->world;
    zeno_player_key key;
    zeno_carryover carryover;
    bool is_back = !slot->has_played && find_key(connections, slot, &key) &&
                   (zeno_departures_take(&connections->departures, world, &key, &carryover) ||
                    (key.identity[0] == '\0' && take_from_silent_player(connections, key.host, &carryover)));
    zeno_simulation_join(connections->simulation, id, is_back ? &carryover : NULL);
}
