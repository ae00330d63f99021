/* Clients' input messages wait in a batch and are taken a few dozen at a time. They arrive in no order, so taking each
 * at once would mean waiting for its sender's state to come from memory, one sender after the other. */
#include "match/connections/connections.h"

#include "base/prefetch.h"

#include <string.h>

static bool take_message(zeno_connections *connections, const zeno_connection *connection, const uint8_t *bytes,
                         size_t size)
{
    zeno_tick next_tick = connections->simulation->world->tick + 1;
    zeno_input_message message;
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_code_input_message(&stream, &message, next_tick);
    if (!zeno_stream_finish(&stream))
        return false;
    if (!message.has_ack || connection->state != ZENO_CONNECTION_PLAYING)
        return true;

    zeno_player_id id = connection->player;
    zeno_slot_input *input = &connections->inputs->by_id[id];
    zeno_receiver *receiver = &connections->replication->receivers[id];
    if (message.ack_tick <= input->served_from)
        return true;
    zeno_inputs_renumber_late_presses(connections->inputs, &message);
    if (!zeno_input_buffer_add(&input->buffer, &message, next_tick))
        return false;
    int64_t number = zeno_snapshot_number(message.ack_tick, id, connections->settings->snapshot_rate,
                                          connections->simulation->world->rules.tick_rate);
    zeno_receiver_acknowledge(receiver, &message, number);
    input->has_ack = receiver->has_ack;
    zeno_journal_forget_through(&input->journal, message.verified_tick);
    connections->slots->counters.inputs_received += message.input_count > 0;
    return true;
}

/* Mostly the new input is for one of the next few ticks. */
static void prefetch_sender(const zeno_connections *connections, zeno_player_id id)
{
    zeno_prefetch(&connections->inputs->by_id[id], sizeof(zeno_slot_input));
    zeno_prefetch(&connections->replication->receivers[id], sizeof(zeno_receiver));
    for (zeno_tick ahead = 1; ahead <= 3; ahead++) {
        size_t row =
            zeno_input_row_offset(connections->simulation->world->tick + ahead, connections->settings->max_players);
        __builtin_prefetch(&connections->inputs->buffered[row + id]);
    }
}

void zeno_input_batch_flush(zeno_connections *connections)
{
    zeno_input_batch *batch = &connections->batch;
    for (uint32_t i = 0; i < batch->count; i++)
        prefetch_sender(connections, connections->by_peer[batch->peers[i]].player);

    const uint8_t *bytes = batch->bytes;
    for (uint32_t i = 0; i < batch->count; bytes += batch->sizes[i++]) {
        zeno_connection *connection = &connections->by_peer[batch->peers[i]];
        connection->heard_at = connections->now;
        connections->slots->counters.messages_refused += !take_message(connections, connection, bytes, batch->sizes[i]);
    }
    batch->count = batch->used_bytes = 0;
}

void zeno_input_batch_add(zeno_connections *connections, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_input_batch *batch = &connections->batch;
    if (batch->count == ZENO_BATCH_MESSAGES || batch->used_bytes + size > sizeof batch->bytes)
        zeno_input_batch_flush(connections);
    zeno_prefetch(&connections->by_peer[peer], sizeof(zeno_connection));
    memcpy(batch->bytes + batch->used_bytes, bytes, size);
    batch->used_bytes += (uint32_t)size;
    batch->peers[batch->count] = peer;
    batch->sizes[batch->count++] = (uint16_t)size;
}
