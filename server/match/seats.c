/* A seat's life: taken at a hello, in the world once its client has the map, kept for a while when the connection is
 * lost, and freed. */
#include "match/state.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Writing to the store makes it resident now, and not page by page over the next hours. */
static void add_seat(zeno_match *match)
{
    zeno_player_id id = match->seat_limit++;
    zeno_seat *seat = &match->seats[id];
    zeno_seat_store *store = &match->seat_stores[id];
    memset(store, 0, sizeof *store);
    seat->inputs.row_length = match->settings.max_players;
    seat->inputs.column = &match->buffered_inputs[id];
    seat->inputs.presses = &store->presses;
    seat->journal.entries = store->journal_entries;
}

zeno_player_id zeno_seat_take(zeno_match *match, const char *name)
{
    if (match->counters.players == match->settings.max_players)
        return ZENO_NO_PLAYER;
    zeno_player_id id = 0;
    while (id < match->seat_limit && match->seats[id].taken)
        id++;
    if (id == match->seat_limit)
        add_seat(match);

    zeno_seat *seat = &match->seats[id];
    seat->taken = true;
    seat->is_bot = false;
    seat->is_served = false;
    seat->has_played = false;
    seat->is_spectator = false;
    seat->peer = ZENO_NO_PEER;
    seat->host = 0;
    seat->taken_at = match->now;
    seat->viewpoint = (zeno_viewpoint){.followed = ZENO_NO_PLAYER};
    seat->pass = (zeno_pass){0};
    if (name[0] != '\0')
        zeno_text_copy_plain(seat->name, sizeof seat->name, name);
    else
        (void)snprintf(seat->name, sizeof seat->name, "player %u", id);
    zeno_input_buffer_reset(&seat->inputs, match->world->tick, false);

    if (++match->counters.players > match->counters.players_peak)
        match->counters.players_peak = match->counters.players;
    return id;
}

void zeno_seat_enter_world(zeno_match *match, zeno_player_id id)
{
    zeno_profile_stamp *stamp = &match->portraits[id].stamp;
    stamp->identity = stamp->identity == UINT16_MAX ? 1 : stamp->identity + 1;
    zeno_profile_changes_note(&match->profile_changes, id);
    zeno_world_add_player(match->world, id);
    match->seats[id].has_played = true;
    ZENO_NOTIFY(&match->options.observer, joined, id, match->seats[id].name);
    zeno_referee_join(match->referee, id);
    zeno_news_add_about(match, ZENO_EVENT_JOIN, id);
}

void zeno_seat_start_serving(zeno_match *match, zeno_player_id id, uint32_t rules_revision)
{
    zeno_seat *seat = &match->seats[id];
    uint8_t *memory = match->receiver_memory + id * zeno_receiver_memory_size(match->receiver_sizes);
    zeno_receiver_start(&seat->receiver, &match->receiver_sets[id], memory, match->receiver_sizes, rules_revision);
    seat->receiver.last_news = match->news.count;
    zeno_input_buffer_reset(&seat->inputs, match->world->tick, true);
    zeno_journal_reset(&seat->journal, match->world->tick);
    seat->fields_revision = 0;
    seat->served_from = match->world->tick;
    seat->is_served = true;
}

void zeno_seat_abandon(zeno_match *match, zeno_player_id id)
{
    zeno_seat *seat = &match->seats[id];
    seat->is_served = false;
    seat->peer = ZENO_NO_PEER;
    seat->abandoned_at = match->now;
}

void zeno_seat_free(zeno_match *match, zeno_player_id id)
{
    if (match->world->players[id].present) {
        zeno_news_add_about(match, ZENO_EVENT_LEAVE, id);
        zeno_referee_leave(match->referee, id);
        zeno_world_remove_player(match->world, id);
        ZENO_NOTIFY(&match->options.observer, left, id);
    }
    zeno_seat_abandon(match, id);
    match->seats[id].taken = false;
    match->counters.players--;
}

void zeno_seats_expire(zeno_match *match)
{
    zeno_nanoseconds grace = (zeno_nanoseconds)((double)match->settings.resume_grace_seconds * ZENO_SECOND);
    for (zeno_player_id id = 0; id < match->seat_limit; id++) {
        const zeno_seat *seat = &match->seats[id];
        if (!seat->taken || seat->is_bot || seat->peer != ZENO_NO_PEER)
            continue;
        if (!seat->has_played || match->now - seat->abandoned_at >= grace) {
            ZENO_LOG_ABOUT_PEER(match, "\"%s\" (player %u) is gone", seat->name, id);
            zeno_seat_free(match, id);
        }
    }
}
