/* Takes snapshots and notices apart as they arrive. The local player is reconciled later, once in each update. */
#include "library/state.h"

#include <string.h>

static void start_playing(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_session *session = &client->session;
    zeno_nanoseconds since_ready = client->now - session->asked_at;
    /* Either exchange may have been held up by a loss, or by loading the map; the quicker is nearer the truth. */
    zeno_clock_start(&client->clock, session->welcome.rules.tick_rate, session->welcome.snapshot_rate, client->now,
                     head->tick, since_ready < session->round_trip ? since_ready : session->round_trip);
    zeno_prediction_restart(&client->prediction, head);
    client->intentions.first_unacknowledged_tick = head->tick + 1;
    client->events.last_effect_start = 0;
    client->events.last_effect_end = client->events.journal_tick = head->tick;
    client->smoothing = (zeno_vector){0};
    client->has_played = true;
    session->stage = ZENO_STAGE_PLAYING;
    session->is_resuming = false;
}

static void count_snapshot(zeno_client *client, zeno_tick tick)
{
    const zeno_welcome *welcome = &client->session.welcome;
    int64_t lost =
        zeno_snapshot_number(tick, welcome->player, welcome->snapshot_rate, welcome->rules.tick_rate) - 1 -
        zeno_snapshot_number(client->heard_tick, welcome->player, welcome->snapshot_rate, welcome->rules.tick_rate);
    lost = lost > 0 ? lost : 0;
    client->statistics.snapshots_lost += (uint64_t)lost;
    zeno_clock_count_snapshot(&client->clock, lost);
}

static void hear_timing(zeno_client *client, const zeno_snapshot_head *head)
{
    const zeno_input_timing *timing = &head->timing;
    const zeno_prediction *prediction = &client->prediction;
    if (!timing->fresh || timing->newest_tick > prediction->tick ||
        timing->newest_tick <= prediction->tick - prediction->capacity)
        return;
    const zeno_moment *moment = zeno_prediction_at(prediction, timing->newest_tick);
    zeno_tick margin = timing->newest_tick - timing->arrival_tick;
    if (moment->sent_at == 0 || margin > prediction->capacity || -margin > prediction->capacity)
        return;
    zeno_clock *clock = &client->clock;
    if (zeno_clock_local_ticks(clock, moment->sent_at) < clock->valid_from)
        return;
    zeno_clock_hear_margin(clock, moment->clock_offset, margin, timing->slack);
    client->input_margin_ticks += 0.2 * ((double)margin - client->input_margin_ticks);

    double ticks = zeno_clock_local_ticks(clock, client->now) - zeno_clock_local_ticks(clock, moment->sent_at) -
                   (double)(head->tick - timing->arrival_tick);
    zeno_clock_hear_round_trip(clock, fmax(ticks, 0.0));
    client->statistics.latest_round_trip_ms = fmax(ticks, 0.0) * 1000.0 / clock->tick_rate;
    client->statistics.round_trip_samples++;
}

static void hear_own_profile(zeno_client *client, const zeno_snapshot *snapshot)
{
    const zeno_profile *profile = &snapshot->profiles[0];
    if (snapshot->profile_count == 0 || profile->id != client->session.welcome.player)
        return;
    if (profile->has_identity)
        client->own_profile = *profile;
    client->own_profile.standing = profile->standing;
}

bool zeno_hear_snapshot(zeno_client *client, const uint8_t *bytes, size_t size)
{
    const zeno_welcome *welcome = &client->session.welcome;
    zeno_snapshot *snapshot = &client->snapshots[!client->newest];
    const zeno_snapshot_head *head = &snapshot->head;
    bool is_first = client->session.stage == ZENO_STAGE_READY;
    if (!zeno_snapshot_read(snapshot, bytes, size, client->heard_tick, welcome->position_bits))
        return false;
    /* One that was overtaken has nothing that the newer one lacks, except turns that will come round again. */
    if (!is_first && head->tick <= client->heard_tick)
        return true;
    if (is_first && (!head->tick_in_full || head->tick <= welcome->tick))
        return true; /* It is from before a change of map. */
    if ((is_first && !head->has_body) || !zeno_schedule_hear(&client->schedule, head))
        return false;

    if (is_first) {
        start_playing(client, head);
    } else {
        count_snapshot(client, head->tick);
        hear_timing(client, head);
        client->has_fresh_snapshot = true;
    }
    client->newest = !client->newest;
    client->heard_tick = head->tick;
    client->own_record = head->own_record;
    client->statistics.snapshots++;
    client->statistics.strained_snapshots += head->server_is_strained;
    zeno_intentions_hear(client, head);
    hear_own_profile(client, snapshot);
    if (client->remotes != NULL && !zeno_remotes_hear(client->remotes, snapshot, welcome, &client->statistics))
        zeno_client_finish(client, ZENO_CLIENT_END_LOST, "out of memory");
    return true;
}

static void add_event(zeno_client *client, zeno_client_event_type type, const zeno_wire_event *notice)
{
    zeno_client_event *event = zeno_events_add(client, type, notice->tick, notice->player, notice->other);
    event->kind = notice->kind;
    event->position = zeno_xyz_of_vector(notice->position);
    memcpy(event->name, notice->name, sizeof event->name);
    memcpy(event->other_name, notice->other_name, sizeof event->other_name);
}

static void hear_notice(zeno_client *client, zeno_wire_event *notice)
{
    switch (notice->type) {
    case ZENO_EVENT_JOIN:
        add_event(client, ZENO_CLIENT_EVENT_JOIN, notice);
        break;
    case ZENO_EVENT_LEAVE:
        zeno_remotes_hear_leave(client->remotes, notice->player, notice->generation);
        add_event(client, ZENO_CLIENT_EVENT_LEAVE, notice);
        break;
    case ZENO_EVENT_DEATH:
        add_event(client, ZENO_CLIENT_EVENT_DEATH, notice);
        break;
    case ZENO_EVENT_RESPAWN:
        add_event(client, ZENO_CLIENT_EVENT_RESPAWN, notice);
        break;
    case ZENO_EVENT_CAST_REFUSED:
        notice->player = client->session.welcome.player;
        add_event(client, ZENO_CLIENT_EVENT_CAST_REFUSED, notice);
        break;
    default:
        zeno_arrows_hear(client, notice);
    }
}

bool zeno_hear_notices(zeno_client *client, const uint8_t *bytes, size_t size)
{
    if (!client->options.predict)
        return true;
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_tick tick = zeno_code_events_start(&stream, 0);
    if (client->session.stage == ZENO_STAGE_READY && client->schedule.settled_tick == 0)
        client->schedule.settled_tick = tick;
    while (zeno_code_flag(&stream, false)) {
        zeno_wire_event notice;
        zeno_code_event(&stream, &notice, tick);
        if (!stream.failed)
            hear_notice(client, &notice);
    }
    return zeno_stream_finish(&stream);
}
