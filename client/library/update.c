/* One update from top to bottom: receive, reconcile, predict the ticks that are due, and send. */
#include "library/instance.h"

#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "base/prefetch.h"
#include "library/platform/platform.h"
#include "sim/angle.h"

#include <assert.h>

#define KEEP_ALIVE_INTERVAL (250 * ZENO_MILLISECOND)
#define REWIND_INTERVAL_TICKS 16
#define IDLE_POLL_SECONDS 0.004
#define MOST_CATCH_UP_SECONDS 0.25

static void reconcile(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_prediction *prediction = &client->prediction;
    if (prediction->is_enabled) {
        zeno_reconciliation result = zeno_prediction_apply_snapshot(prediction, head);
        client->statistics.corrections[zeno_public_cause(result.cause)] += result.corrected;
        client->game_corrections.entity += result.corrected && result.cause == ZENO_CAUSE_ENTITY;
        client->game_corrections.var += result.corrected && result.cause == ZENO_CAUSE_VAR;
        /* Arrows are drawn in the past, when a bubble that is gone may still have held them. */
        zeno_entity_store_forget_through(&client->entities,
                                         prediction->verified_tick - (zeno_tick)client->clock.tick_rate);
        if (result.diverged)
            zeno_report_divergence(prediction, head, &result, client->session.map, &client->options);
    } else {
        if (prediction->tick < head->tick)
            client->input.first_unacknowledged_tick = head->tick + 1;
        zeno_prediction_follow_server(prediction, head);
    }
    zeno_client_follow_rules(client);
    zeno_clock_record_snapshot(&client->clock, client->session.now, head->tick);
}

/* How far in the past the player whom the newest input looks at is drawn. It is needed promptly only by a hitscan
 * weapon, which takes a button or a step; otherwise the server keeps an earlier one. */
static uint32_t find_rewind(const zeno_client *client)
{
    const zeno_prediction *prediction = &client->prediction;
    const zeno_predicted_tick *predicted = zeno_prediction_newest(prediction);
    if (client->view == NULL ||
        (predicted->input.buttons == 0 && predicted->actions == 0 && prediction->tick % REWIND_INTERVAL_TICKS != 0))
        return 0;
    zeno_input input = zeno_input_unpack(&predicted->input);
    zeno_position feet = predicted->body.character.position;
    zeno_position ahead = zeno_position_moved(feet, zeno_look_direction(input.yaw_degrees, input.pitch_degrees));
    /* A shot's rewind counts from the tick that is drawn, and this one from the end of the input's own tick. */
    double ticks_ahead = fmax((double)prediction->tick - zeno_clock_drawn_tick(&client->clock), 0.0);
    uint32_t rewind = zeno_remotes_rewind(&client->view->remotes, feet, ahead, ZENO_CLIENT_NOBODY) +
                      (uint32_t)(ticks_ahead * ZENO_REWIND_STEPS);
    return rewind < UINT16_MAX ? rewind : UINT16_MAX;
}

static void send_input(zeno_client *client)
{
    zeno_input_message message;
    message.has_ack = client->session.phase == ZENO_PHASE_PLAYING;
    message.ack_tick = client->snapshot_tick;
    if (message.has_ack) {
        zeno_local_input_fill_message(&client->input, &client->prediction, &message);
        message.rewind = find_rewind(client);
    }
    zeno_session_send_input(&client->session, &message);
}

static void call_back(zeno_client *client, void (*callback)(void *context, zeno_client *client, uint64_t tick))
{
    if (callback == NULL)
        return;
    ZENO_USE_HOST_LOCALE;
    zeno_float_mode_restore(&client->host.float_mode);
    callback(client->host.context, client, client->ticks_played);
    client->host.float_mode = zeno_float_mode_enter_default();
}

static void play_tick(zeno_client *client)
{
    zeno_prediction *prediction = &client->prediction;
    client->ticks_played++;
    call_back(client, client->options.before_tick);

    zeno_packed_input controls = zeno_local_input_take_controls(&client->input);
    uint16_t pressed = zeno_local_input_take_pressed(&client->input, prediction->tick + 1);
    bool jump = zeno_local_input_take_jump(&client->input, prediction->tick + 1);
    zeno_prediction_advance(prediction, controls, jump, pressed, client->session.now);
    zeno_client_follow_rules(client);
    uint16_t number = 0;
    const zeno_press *shot = zeno_local_input_take_shot(&client->input, prediction, &number);
    if (shot != NULL && client->view != NULL)
        zeno_arrows_predict(client->view, shot, number);
    zeno_local_input_take_cast(&client->input, prediction);
    if (client->view != NULL) {
        client->statistics.predicted_ticks++;
        zeno_event_feed_add_rule_events(&client->events, &client->tick_rules, prediction->tick);
        zeno_arrows_advance(client->view, client->snapshot_tick);
    }
    call_back(client, client->options.after_tick);
}

static void play_due_ticks(zeno_client *client, zeno_nanoseconds elapsed)
{
    zeno_prediction *prediction = &client->prediction;
    zeno_tick due = (zeno_tick)floor(zeno_clock_input_tick(&client->clock));
    if (due >= zeno_prediction_ceiling(prediction))
        due = zeno_prediction_ceiling(prediction) - 1;
    if (due <= prediction->tick)
        return;
    bool has_just_joined = zeno_prediction_newest(&client->prediction)->sent_at == 0;
    double behind_seconds =
        fmax((double)elapsed / ZENO_SECOND, (double)(due - prediction->tick) / client->clock.tick_rate);
    if (has_just_joined || behind_seconds > MOST_CATCH_UP_SECONDS) {
        zeno_prediction_skip_to(prediction, due - 1);
        zeno_client_follow_rules(client);
        client->input.first_unacknowledged_tick = due;
    }
    if (client->has_cooldowns)
        zeno_client_take_cooldowns(client);
    while (prediction->tick < due && client->session.phase == ZENO_PHASE_PLAYING)
        play_tick(client);
    send_input(client);
}

static void keep_alive(zeno_client *client)
{
    const zeno_client_session *session = &client->session;
    if (session->phase < ZENO_PHASE_DOWNLOADING || session->phase == ZENO_PHASE_ENDED ||
        session->now - session->sent_at < KEEP_ALIVE_INTERVAL)
        return;
    client->clock.valid_from = client->clock.local_ticks;
    send_input(client);
}

static void count_traffic(zeno_client *client, zeno_nanoseconds elapsed)
{
    zeno_transport_counters traffic = zeno_transport_count(client->session.transport);
    if (client->session.phase == ZENO_PHASE_PLAYING) {
        client->statistics.bytes_received += traffic.bytes_received - client->session.traffic.bytes_received;
        client->statistics.bytes_sent += traffic.bytes_sent - client->session.traffic.bytes_sent;
        client->statistics.seconds_playing += (double)elapsed / ZENO_SECOND;
    }
    client->session.traffic = traffic;
}

void zeno_client_update_at(zeno_client *client, zeno_nanoseconds now)
{
    ZENO_USE_C_LOCALE;
    zeno_client_session *session = &client->session;
    if (session->transport == NULL)
        return;
    client->host.float_mode = zeno_float_mode_enter_default();
    zeno_nanoseconds elapsed = now - session->now;
    session->now = now;
    zeno_client_receive(client);
    zeno_session_check_timeouts(session);
    if (session->phase == ZENO_PHASE_PLAYING) {
        zeno_prediction_fade_smoothing(&client->prediction, elapsed);
        if (client->snapshot_tick != client->clock.newest_snapshot)
            reconcile(client, &client->snapshots[client->newest].head);
        zeno_clock_advance(&client->clock, now, zeno_prediction_ceiling(&client->prediction));
        play_due_ticks(client, elapsed);
        zeno_outbox_flush(&client->outbox, session);
    }
    keep_alive(client);
    zeno_transport_flush(session->transport, now);
    count_traffic(client, elapsed);
    zeno_float_mode_restore(&client->host.float_mode);
}

static void prefetch_up_to(const void *start, const void *end)
{
    assert(start < end);
    zeno_prefetch(start, (size_t)((const char *)end - (const char *)start));
}

/* In a process with thousands of clients, each has left the cache by its next update. The fields that nearly every
 * update touches lie scattered among large ones, so they are asked for all at once and not waited for one by one. */
static void prefetch_client(const zeno_client *client)
{
    const zeno_client_session *session = &client->session;
    const zeno_tick_rules *tick_rules = &client->tick_rules;
    prefetch_up_to(client, &session->welcome);
    prefetch_up_to(&session->welcome.player, &session->welcome.rules.movement);
    prefetch_up_to(&client->own_maps, client->clock.samples);
    prefetch_up_to(&client->clock.newest_snapshot, tick_rules);
    prefetch_up_to(&tick_rules->latest.revision, tick_rules->timeline.effects);
    prefetch_up_to(&tick_rules->settled_tick, &client->prediction.cache);
    prefetch_up_to(&client->input, client->input.presses);
    prefetch_up_to(client->input.arrow_cooldowns, &client->snapshots[0]);
    prefetch_up_to(&client->outbox, client->outbox.tunings);
    __builtin_prefetch(&tick_rules->latest.rules.arrow_kind_count);
    __builtin_prefetch(&client->kinds.revision);
    if (client->session.phase != ZENO_PHASE_PLAYING)
        return;
    for (zeno_tick tick = client->prediction.tick - 2; tick <= client->prediction.tick + 1; tick++)
        zeno_prefetch(zeno_prediction_at(&client->prediction, tick), sizeof(zeno_predicted_tick));

    const zeno_snapshot *snapshot = &client->snapshots[!client->newest];
    prefetch_up_to(snapshot, snapshot->head.entries);
    __builtin_prefetch(&snapshot->head.threats);
    __builtin_prefetch(&snapshot->head.has_timeline);
    __builtin_prefetch(&snapshot->head.has_rules);
    __builtin_prefetch(&snapshot->profile_count);
    __builtin_prefetch(&snapshot->groups);
}

void zeno_client_update(zeno_client *client)
{
    prefetch_client(client);
    zeno_client_update_at(client, zeno_clock_now());
}

double zeno_client_seconds_until_due(const zeno_client *client)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (client->session.transport == NULL)
        return IDLE_POLL_SECONDS;
    const zeno_clock *clock = &client->clock;
    double seconds = IDLE_POLL_SECONDS;
    if (client->session.phase == ZENO_PHASE_PLAYING) {
        double ticks = (double)client->prediction.tick + 1.0 - zeno_clock_input_tick(clock);
        bool is_held = ticks < 0.02 && client->session.sent_at != client->session.now;
        seconds = is_held ? IDLE_POLL_SECONDS : fmin(ticks / fmax(clock->input_speed, 0.5), 1.2) / clock->tick_rate;
    }
    zeno_nanoseconds link_due = zeno_transport_next_due(client->session.transport);
    if (link_due != INT64_MAX)
        seconds = fmin(seconds, (double)(link_due - client->session.now) / ZENO_SECOND);
    return fmax(seconds - (double)(zeno_clock_now() - client->session.now) / ZENO_SECOND, 0.0);
}
