/* Picks one receiver's events from the log. What concerns the receiver itself, or ends an arrow that it knows, is
 * always sent. The rest shares an allowance, which a receiver that is slow to acknowledge does not get. */
#include "match/replication/replication.h"

#include "base/min_max.h"

enum {
    ACTORS_SCANNED = 256,
    ARROWS_SCANNED = 48,
    STEERING_PERIOD = 7, /* snapshots */
    MOST_DISTANT_EVENTS = 3,
    CHOKED_MESSAGES = 32,
};

typedef struct event_sender {
    zeno_replication *replication;
    const zeno_world *world;
    zeno_player_id id;
    zeno_peer peer;
    zeno_receiver *receiver;
    zeno_stream stream;
    size_t allowance_bytes;
    size_t sent_bytes;
    uint32_t distant_events;
    bool overflowed;
} event_sender;

static void flush(event_sender *sender)
{
    if (sender->stream.position_bits == 0)
        return;
    zeno_code_flag(&sender->stream, false);
    size_t size = zeno_stream_size(&sender->stream);
    sender->overflowed |= !zeno_transport_send(sender->replication->transport, sender->peer, ZENO_CHANNEL_RELIABLE,
                                               sender->stream.target, size);
    sender->sent_bytes += size + ZENO_MESSAGE_OVERHEAD_BYTES;
    sender->stream.position_bits = 0;
}

static void add(event_sender *sender, zeno_wire_event event)
{
    zeno_tick tick = sender->world->tick;
    if (zeno_stream_size(&sender->stream) + ZENO_MOST_EVENT_BYTES >= sender->stream.capacity_bytes)
        flush(sender);
    if (sender->stream.position_bits == 0)
        zeno_code_events_start(&sender->stream, tick);
    if (event.player != sender->id)
        event.tag = 0;
    zeno_code_flag(&sender->stream, true);
    zeno_code_event(&sender->stream, &event, tick);
}

static bool has_allowance(const event_sender *sender)
{
    return sender->sent_bytes + zeno_stream_size(&sender->stream) < sender->allowance_bytes;
}

static bool sees(const event_sender *sender, zeno_vector position)
{
    const zeno_interest *interest = &sender->replication->interest;
    return zeno_distance_squared(position, interest->entries[sender->id].position) <=
           interest->view_distance * interest->view_distance;
}

static bool is_hidden(const event_sender *sender, zeno_player_id id)
{
    return id != ZENO_NO_PLAYER && zeno_view_hides(&sender->replication->receiver_sets[sender->id].view, id);
}

static bool is_wanted(event_sender *sender, const zeno_logged_event *item)
{
    const zeno_wire_event *event = &item->event;
    bool is_own = event->player == sender->id || event->other == sender->id;
    bool wanted = false;
    switch (event->type) {
    case ZENO_EVENT_ARROW_FIRED:
        /* A homing arrow's curve ends at its target. */
        wanted = is_own || (has_allowance(sender) && !is_hidden(sender, event->other) &&
                            (sees(sender, item->origin) || sees(sender, event->position)));
        zeno_bit_set_put(sender->receiver->arrows, item->arrow_slot, wanted);
        return wanted;
    case ZENO_EVENT_ARROW_HIT:
    case ZENO_EVENT_ARROW_EXPIRED:
        wanted = is_own || zeno_bit_set_has(sender->receiver->arrows, item->arrow_slot);
        zeno_bit_set_put(sender->receiver->arrows, item->arrow_slot, false);
        return wanted;
    case ZENO_EVENT_JOIN:
    case ZENO_EVENT_LEAVE:
    case ZENO_EVENT_DEATH:
        return is_own || (has_allowance(sender) &&
                          (sees(sender, item->origin) || sender->distant_events++ < MOST_DISTANT_EVENTS));
    case ZENO_EVENT_RESPAWN:
        return is_own || (has_allowance(sender) && !is_hidden(sender, event->player) && sees(sender, item->origin));
    default:
        return event->player == sender->id;
    }
}

static void add_logged_events(event_sender *sender)
{
    zeno_event_log *log = &sender->replication->events;
    uint32_t count = zeno_event_log_pick(log, sender->receiver->last_event, sender->id, sender->receiver->arrows);
    for (uint32_t i = 0; i < count; i++) {
        const zeno_logged_event *item = zeno_event_log_at(log, log->picks[i]);
        if (!is_wanted(sender, item))
            continue;
        zeno_wire_event event = item->event;
        /* Only the shooter learns that an arrow has found a hidden player. */
        if (event.type == ZENO_EVENT_ARROW_HIT && event.other != sender->id && is_hidden(sender, event.player))
            event.type = ZENO_EVENT_ARROW_EXPIRED;
        add(sender, event);
    }
    sender->receiver->last_event = log->count;
}

/* Finds arrows that were fired out of view or before the receiver joined, and homing ones that it cannot steer. */
static void scan_arrows(event_sender *sender, int64_t snapshot_number)
{
    const zeno_world *world = sender->world;
    zeno_receiver *receiver = sender->receiver;
    for (uint32_t i = 0; i < ARROWS_SCANNED && i < world->flying_count && has_allowance(sender); i++) {
        receiver->next_arrow = receiver->next_arrow + 1 < world->flying_count ? receiver->next_arrow + 1 : 0;
        if (!sees(sender, sender->replication->arrow_positions[receiver->next_arrow]))
            continue;
        uint32_t slot = world->flying[receiver->next_arrow];
        const zeno_arrow *arrow = &world->arrows[slot];
        if (is_hidden(sender, arrow->target))
            continue;
        if (!zeno_bit_set_has(sender->receiver->arrows, slot)) {
            add(sender, zeno_wire_event_of_arrow(arrow, world->tick));
            zeno_bit_set_put(sender->receiver->arrows, slot, true);
        } else if (arrow->target != ZENO_NO_PLAYER &&
                   !sees(sender, sender->replication->interest.entries[arrow->target].position) &&
                   (world->flying_count > ARROWS_SCANNED * STEERING_PERIOD || snapshot_number % STEERING_PERIOD == 0)) {
            zeno_wire_event event = zeno_wire_event_of_arrow(arrow, world->tick);
            event.type = ZENO_EVENT_ARROW_STEERED;
            add(sender, event);
        }
    }
}

static void add_actions_of(event_sender *sender, zeno_tick tick, uint32_t id, const zeno_logged_actions *item)
{
    for (uint32_t bits = item->bits; bits != 0 && has_allowance(sender); bits &= bits - 1)
        add(sender, (zeno_wire_event){.type = ZENO_EVENT_ACTION,
                                      .tick = tick,
                                      .player = (zeno_player_id)id,
                                      .kind = (uint8_t)__builtin_ctz(bits),
                                      .position = item->position,
                                      .direction = item->direction});
}

/* Of the other players in view, those who are near or those who are not. In a crowd, the ids take turns to be first. */
static void add_actions(event_sender *sender, zeno_tick last_read, bool near)
{
    const zeno_replication *replication = sender->replication;
    const zeno_action_log *log = &replication->actions;
    const zeno_player_set *in_view = &replication->receiver_sets[sender->id].view.in_view;
    zeno_vector centre = replication->interest.entries[sender->id].position;
    uint32_t word_count = zeno_bit_set_words(replication->interest.id_limit);
    uint32_t scanned = 0;
    for (zeno_tick tick = ZENO_MAX(last_read, sender->world->tick - ZENO_ACTION_LOG_TICKS) + 1;
         tick <= log->latest_tick; tick++) {
        for (uint32_t step = 0; step < word_count && scanned < ACTORS_SCANNED && has_allowance(sender); step++) {
            uint32_t word = ((uint32_t)tick / 2 + step) % word_count;
            uint64_t bits = zeno_action_log_actors(log, tick)->words[word] & in_view->words[word];
            for (; bits != 0; bits &= bits - 1, scanned++) {
                uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(bits);
                const zeno_logged_actions *item = zeno_action_log_at(log, tick, id);
                bool is_near = zeno_distance_squared(item->position, centre) <= ZENO_NEAR_DISTANCE * ZENO_NEAR_DISTANCE;
                if (id != sender->id && is_near == near && !is_hidden(sender, (zeno_player_id)id))
                    add_actions_of(sender, tick, id, item);
            }
        }
    }
}

/* A queued message takes far more memory than the few bytes in it. So the events for a receiver that has stopped
 * acknowledging wait in the log, and go once a second, or sooner if the log would lose them. */
static bool must_wait(const zeno_replication *replication, const zeno_world *world, const zeno_receiver *receiver,
                      zeno_peer peer)
{
    return zeno_transport_backlog_messages(replication->transport, peer, ZENO_CHANNEL_RELIABLE) >= CHOKED_MESSAGES &&
           world->tick - receiver->events_tick < world->rules.tick_rate &&
           replication->events.count - receiver->last_event < replication->events.capacity / 4;
}

bool zeno_events_send(zeno_replication *replication, const zeno_world *world, zeno_player_id id,
                      int64_t snapshot_number, size_t *sent_bytes)
{
    zeno_receiver *receiver = &replication->receivers[id];
    zeno_peer peer = replication->slots->by_id[id].peer;
    zeno_tick last_read = receiver->events_tick;
    if ((receiver->last_event == replication->events.count && world->flying_count == 0 &&
         replication->actions.latest_tick <= last_read) ||
        must_wait(replication, world, receiver, peer))
        return true;
    receiver->events_tick = world->tick;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    event_sender sender = {
        .replication = replication,
        .world = world,
        .id = id,
        .peer = peer,
        .receiver = receiver,
        .stream = zeno_stream_writer(bytes, sizeof bytes),
        .allowance_bytes = zeno_replication_is_slow(replication, peer) ? 0 : replication->settings->snapshot_bytes / 4,
    };
    add_logged_events(&sender);
    add_actions(&sender, last_read, true);
    scan_arrows(&sender, snapshot_number);
    add_actions(&sender, last_read, false);
    flush(&sender);
    *sent_bytes = sender.sent_bytes;
    return !sender.overflowed;
}
