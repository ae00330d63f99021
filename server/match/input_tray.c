/* Clients' input messages wait in a tray and are taken a few dozen at a time. They arrive in no order, so taking each
 * at once would mean waiting for its sender's state to come from memory, one sender after the other. */
#include "match/state.h"

#include "base/prefetch.h"

#include <string.h>

static bool take_message(zeno_match *match, const zeno_connection *connection, const uint8_t *bytes, size_t size)
{
    zeno_tick next_tick = match->world->tick + 1;
    zeno_input_message message;
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_code_input_message(&stream, &message, next_tick);
    if (!zeno_stream_finish(&stream))
        return false;
    if (!message.has_heard || connection->state != ZENO_CONNECTION_PLAYING)
        return true;

    zeno_seat *seat = &match->seats[connection->player];
    if (message.heard_tick <= seat->served_from)
        return true; /* It was overtaken by a change of map. */
    if (!zeno_input_buffer_add(&seat->inputs, &message, next_tick))
        return false;
    zeno_receiver_acknowledge(&seat->receiver, &message,
                              zeno_snapshot_number(message.heard_tick, connection->player,
                                                   match->settings.snapshot_rate, match->world->rules.tick_rate));
    zeno_journal_forget_through(&seat->journal, message.verified_tick);
    match->counters.inputs_received += message.input_count > 0;
    return true;
}

/* Mostly the new input is for one of the next few ticks. */
static void prefetch_sender(const zeno_match *match, zeno_player_id id)
{
    zeno_prefetch(&match->seats[id], sizeof *match->seats);
    for (zeno_tick ahead = 1; ahead <= 3; ahead++) {
        size_t row = zeno_input_row_offset(match->world->tick + ahead, match->settings.max_players);
        __builtin_prefetch(&match->buffered_inputs[row + id]);
    }
}

void zeno_input_tray_empty(zeno_match *match)
{
    zeno_input_tray *tray = &match->tray;
    for (uint32_t i = 0; i < tray->count; i++)
        prefetch_sender(match, match->connections[tray->peers[i]].player);

    const uint8_t *bytes = tray->bytes;
    for (uint32_t i = 0; i < tray->count; bytes += tray->sizes[i++]) {
        zeno_connection *connection = &match->connections[tray->peers[i]];
        zeno_connection_note_heard(match, connection);
        match->counters.messages_refused += !take_message(match, connection, bytes, tray->sizes[i]);
    }
    tray->count = tray->used_bytes = 0;
}

void zeno_input_tray_add(zeno_match *match, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_input_tray *tray = &match->tray;
    if (tray->count == ZENO_TRAY_MESSAGES || tray->used_bytes + size > sizeof tray->bytes)
        zeno_input_tray_empty(match);
    zeno_prefetch(&match->connections[peer], sizeof *match->connections);
    memcpy(tray->bytes + tray->used_bytes, bytes, size);
    tray->used_bytes += (uint32_t)size;
    tray->peers[tray->count] = peer;
    tray->sizes[tray->count++] = (uint16_t)size;
}
