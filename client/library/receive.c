/* Hands each message from the server to its module. The local player is reconciled later, once in each update. */
#include "library/instance.h"

#include <string.h>

static void start_playing(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_client_session *session = &client->session;
    zeno_nanoseconds since_ready = session->now - session->requested_at;
    /* Either exchange may have been held up by a loss, or by loading the map; the quicker is nearer the truth. */
    zeno_clock_start(&client->clock, session->welcome.rules.tick_rate, session->welcome.snapshot_rate, session->now,
                     head->tick, since_ready < session->round_trip ? since_ready : session->round_trip);
    zeno_prediction_restart(&client->prediction, head);
    client->input.first_unacknowledged_tick = head->tick + 1;
    memset(client->input.button_changes, 0, sizeof client->input.button_changes);
    client->events.last_effect_start = 0;
    client->events.last_effect_end = client->prediction.journal_tick = head->tick;
    client->has_played = true;
    session->phase = ZENO_PHASE_PLAYING;
    session->is_resuming = false;
}

static void count_snapshot(zeno_client *client, zeno_tick tick)
{
    const zeno_welcome *welcome = &client->session.welcome;
    int64_t lost =
        zeno_snapshot_number(tick, welcome->player, welcome->snapshot_rate, welcome->rules.tick_rate) - 1 -
        zeno_snapshot_number(client->snapshot_tick, welcome->player, welcome->snapshot_rate, welcome->rules.tick_rate);
    lost = lost > 0 ? lost : 0;
    client->statistics.snapshots_lost += (uint64_t)lost;
    zeno_clock_count_snapshot(&client->clock, lost);
}

static void receive_timing(zeno_client *client, const zeno_snapshot_head *head)
{
    const zeno_input_timing *timing = &head->timing;
    const zeno_prediction *prediction = &client->prediction;
    if (!timing->fresh || timing->newest_tick > prediction->tick ||
        timing->newest_tick <= prediction->tick - prediction->capacity)
        return;
    const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, timing->newest_tick);
    zeno_tick margin = timing->newest_tick - timing->arrival_tick;
    if (predicted->sent_at == 0 || margin > prediction->capacity || -margin > prediction->capacity)
        return;
    zeno_clock *clock = &client->clock;
    double sent = zeno_clock_local_ticks(clock, predicted->sent_at);
    if (sent < clock->valid_from)
        return;
    double held = (double)(head->tick - timing->arrival_tick);
    double round_trip = fmax(zeno_clock_local_ticks(clock, client->session.now) - sent - held, 0.0);
    zeno_clock_record_input(clock, predicted->clock_offset, margin, timing->slack, round_trip);
    client->statistics.input_buffer_ticks += 0.2 * ((double)margin - client->statistics.input_buffer_ticks);
    client->statistics.latest_round_trip_ms = round_trip * 1000.0 / clock->tick_rate;
    client->statistics.round_trip_samples++;
}

static void receive_own_profile(zeno_client *client, const zeno_snapshot *snapshot)
{
    const zeno_profile *profile = &snapshot->profiles[0];
    if (snapshot->profile_count == 0 || profile->id != client->session.welcome.player)
        return;
    if (profile->has_identity)
        client->own_profile = *profile;
    client->own_profile.standing = profile->standing;
}

static bool receive_entities(zeno_client *client, const zeno_snapshot *snapshot)
{
    zeno_stream stream = zeno_stream_reader(snapshot->entities, snapshot->entity_bytes);
    while (!stream.failed && zeno_stream_size(&stream) < snapshot->entity_bytes) {
        zeno_entity_record record;
        zeno_code_entity_record(&stream, &record);
        if (!stream.failed && !zeno_entity_store_receive(&client->entities, &client->clock, &record))
            return zeno_session_finish(&client->session, ZENO_CLIENT_END_LOST, "out of memory");
    }
    return !stream.failed;
}

static bool receive_snapshot(zeno_client *client, const uint8_t *bytes, size_t size)
{
    const zeno_welcome *welcome = &client->session.welcome;
    zeno_snapshot *snapshot = &client->snapshots[!client->newest];
    const zeno_snapshot_head *head = &snapshot->head;
    bool is_first = client->session.phase == ZENO_PHASE_READY;
    if (!zeno_snapshot_read(snapshot, bytes, size, client->snapshot_tick, welcome->position_bits))
        return false;
    /* One that was overtaken has nothing that the newer one lacks, except turns that will come round again. */
    if (!is_first && head->tick <= client->snapshot_tick)
        return true;
    if (is_first && (!head->tick_in_full || head->tick <= welcome->tick))
        return true; /* It is from before a change of map. */
    if ((is_first && !head->has_body) || !zeno_tick_rules_receive(&client->tick_rules, head))
        return false;

    if (is_first) {
        start_playing(client, head);
    } else {
        count_snapshot(client, head->tick);
        receive_timing(client, head);
    }
    zeno_client_follow_rules(client);
    if (head->has_timeline)
        zeno_client_take_timeline(client, head);
    client->newest = !client->newest;
    client->snapshot_tick = head->tick;
    client->own_record = head->own_record;
    client->statistics.snapshots++;
    client->statistics.strained_snapshots += head->server_is_strained;
    zeno_local_input_acknowledge(&client->input, &client->prediction, head);
    receive_own_profile(client, snapshot);
    if (client->view != NULL && !zeno_remotes_receive(&client->view->remotes, snapshot, welcome, &client->statistics))
        zeno_session_finish(&client->session, ZENO_CLIENT_END_LOST, "out of memory");
    return client->view == NULL || receive_entities(client, snapshot);
}

/* A client with no view still needs to know which way to face. */
static bool wants_event(const zeno_client *client, const zeno_wire_event *event)
{
    return client->view != NULL || (event->type == ZENO_EVENT_RESPAWN && event->player == client->prediction.player);
}

static void receive_action(zeno_client *client, const zeno_wire_event *event)
{
    zeno_game_event *added =
        zeno_event_feed_add_game_event(&client->events, ZENO_GAME_EVENT_ACTION, event->tick, event->player);
    added->action = event->kind;
    added->position = zeno_xyz_of_vector(event->position);
    added->direction = zeno_xyz_of_vector(event->direction);
}

static void receive_event(zeno_client *client, const zeno_wire_event *event)
{
    zeno_event_type type = event->type;
    uint8_t kind = zeno_client_kind_of_event(client, event);
    if (type == ZENO_EVENT_LEAVE)
        zeno_remotes_receive_leave(&client->view->remotes, event->player, event->generation);
    if (type == ZENO_EVENT_SHOT_REFUSED && event->refusal != ZENO_REFUSAL_COOLDOWN && kind != ZENO_NO_KIND)
        client->input.arrow_cooldowns[kind] = 0;
    if (client->view != NULL && zeno_arrows_receive(client->view, event, kind))
        return;
    zeno_player_id player = type == ZENO_EVENT_CAST_REFUSED ? client->prediction.player : event->player;
    zeno_client_event *added = zeno_event_feed_add(&client->events, zeno_public_event_type(type), event->tick, player);
    added->other = zeno_public_id(event->other);
    added->kind = zeno_public_kind(kind);
    added->position = zeno_xyz_of_vector(event->position);
    memcpy(added->name, event->name, sizeof added->name);
    memcpy(added->other_name, event->other_name, sizeof added->other_name);
    zeno_event_feed_newest(&client->events)->yaw_degrees = event->yaw_degrees;
}

static bool receive_events(zeno_client *client, const uint8_t *bytes, size_t size)
{
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_tick tick = zeno_code_events_start(&stream, 0);
    if (client->session.phase == ZENO_PHASE_READY && client->tick_rules.settled_tick == 0)
        client->tick_rules.settled_tick = tick;
    while (zeno_code_flag(&stream, false)) {
        zeno_wire_event event;
        zeno_code_event(&stream, &event, tick);
        if (!stream.failed && wants_event(client, &event))
            (event.type == ZENO_EVENT_ACTION ? receive_action : receive_event)(client, &event);
    }
    return zeno_stream_finish(&stream);
}

static bool receive_play_message(zeno_client *client, const uint8_t *bytes, size_t size)
{
    zeno_play_message message;
    if (!zeno_play_message_read(&message, bytes, size))
        return false;
    if (message.type == ZENO_MESSAGE_CHAT) {
        zeno_game_event *event =
            zeno_event_feed_add_game_event(&client->events, ZENO_GAME_EVENT_CHAT, message.chat.tick, message.chat.from);
        memcpy(event->name, message.chat.name, sizeof event->name);
        memcpy(event->text, message.chat.text, sizeof event->text);
    } else if (message.type == ZENO_MESSAGE_COOLDOWNS) {
        client->cooldowns = message.cooldowns;
        client->has_cooldowns = true;
    } else {
        return zeno_inbox_receive(&client->inbox, &client->session, &message);
    }
    return true;
}

/* Resets every module for the map that the session has loaded. */
static void start_map(zeno_client *client)
{
    zeno_client_session *session = &client->session;
    zeno_tick_rules_start(&client->tick_rules, &session->welcome, session->map->collision);
    client->events.rules_revision = session->welcome.rules_revision;
    client->outbox.has_viewpoint = client->options.spectate;
    memset(client->inbox.match_fields, 0, sizeof client->inbox.match_fields);
    client->inbox.match_text[0] = client->inbox.own_text[0] = '\0';
    client->has_cooldowns = false;
    zeno_entity_store_clear(&client->entities);
    client->entities.parts = session->map->parts;
    if (client->view != NULL) {
        client->view->arrows.count = 0;
        zeno_remotes_clear(&client->view->remotes);
    }
    zeno_client_renumber_kinds(client);
    if (zeno_prediction_reset(&client->prediction, &session->welcome))
        zeno_session_send_ready(session);
    else
        zeno_session_finish(session, ZENO_CLIENT_END_LOST, "out of memory");
}

/* What the client keeps of its input depends on whether this is the same player, and on the same map. */
static void receive_welcome(zeno_client *client, const zeno_welcome *welcome)
{
    zeno_client_session *session = &client->session;
    if (!zeno_session_check_welcome(session, welcome))
        return;
    if (session->was_welcomed && !welcome->resumed) {
        zeno_client_log(&client->options, "%s no longer had our player; joining as a new one", session->server);
        client->input = (zeno_local_input){.controls = client->input.controls,
                                           .spare_buttons = client->input.spare_buttons,
                                           .buttons = client->input.buttons};
    } else if (session->was_welcomed) {
        client->statistics.resumes += session->phase == ZENO_PHASE_AWAITING_WELCOME;
    }
    if (welcome->map_edition != session->welcome.map_edition) {
        memset(client->input.arrow_cooldowns, 0, sizeof client->input.arrow_cooldowns);
        memset(client->input.skills_ready, 0, sizeof client->input.skills_ready);
    }
    client->has_played = false;
    zeno_session_receive_welcome(session, welcome);
}

static bool receive_reliable(zeno_client *client, const uint8_t *bytes, size_t size)
{
    if (size > 0 && bytes[0] == ZENO_MESSAGE_EVENTS)
        return client->session.phase >= ZENO_PHASE_READY && receive_events(client, bytes, size);
    if (size > 0 && bytes[0] >= ZENO_MESSAGE_GAME)
        return client->session.phase >= ZENO_PHASE_READY && receive_play_message(client, bytes, size);
    zeno_session_message message;
    if (!zeno_session_message_read(&message, bytes, size))
        return false;
    if (message.type == ZENO_MESSAGE_FAREWELL)
        zeno_session_receive_farewell(&client->session, &message.farewell);
    else if (message.type == ZENO_MESSAGE_WELCOME && client->session.phase >= ZENO_PHASE_AWAITING_WELCOME)
        receive_welcome(client, &message.welcome);
    else
        return false;
    return true;
}

static void on_connected(void *context, zeno_peer peer)
{
    (void)peer;
    zeno_client *client = context;
    client->session.received_at = client->session.now;
    if (client->session.phase == ZENO_PHASE_CONNECTING)
        zeno_session_send_hello(&client->session);
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    zeno_client *client = context;
    zeno_session_phase phase = client->session.phase;
    if (phase == ZENO_PHASE_ENDED)
        return;
    size_t downloaded_bytes = client->session.downloaded_bytes;
    bool understood = true;
    if (channel == ZENO_CHANNEL_RELIABLE)
        understood = receive_reliable(client, bytes, size);
    else if (channel == ZENO_CHANNEL_UNRELIABLE && phase >= ZENO_PHASE_READY)
        understood = receive_snapshot(client, bytes, size);
    else if (channel == ZENO_CHANNEL_BULK && phase == ZENO_PHASE_DOWNLOADING)
        zeno_session_receive_map(&client->session, bytes, size);
    if (zeno_session_poll_map(&client->session))
        start_map(client);
    if (phase == ZENO_PHASE_PLAYING || client->session.phase != phase ||
        client->session.downloaded_bytes != downloaded_bytes)
        client->session.received_at = client->session.now;
    if (!understood)
        zeno_session_finish(&client->session, ZENO_CLIENT_END_BROKEN_SERVER,
                            "%s sent a malformed or unexpected message", client->session.server);
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)peer;
    zeno_client *client = context;
    zeno_session_handle_disconnect(&client->session, end);
}

void zeno_client_receive(zeno_client *client)
{
    zeno_transport_handler handler = {client, on_connected, on_received, on_ended};
    zeno_transport_poll(client->session.transport, client->session.now, &handler);
    if (zeno_session_poll_map(&client->session))
        start_map(client);
}
