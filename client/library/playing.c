/* The part of an update that moves the local player: reconcile with the newest snapshot, then predict what is due. */
#include "library/state.h"

#define SMOOTHING_SECONDS 0.1
#define LEAST_SMOOTHED_METRES 1e-4
#define MOST_SMOOTHING_SPEED 8.0
#define MOST_SMOOTHED_METRES 4.0f
#define MOST_CATCH_UP_SECONDS 0.25

static zeno_position predicted_position(const zeno_client *client)
{
    const zeno_prediction *prediction = &client->prediction;
    const zeno_body *last = &zeno_prediction_at(prediction, prediction->tick - 1)->body;
    const zeno_body *body = &zeno_client_moment(client)->body;
    double fraction = fmin(fmax(zeno_clock_input_tick(&client->clock) - (double)prediction->tick, 0.0), 1.0);
    return zeno_position_between(last->character.position, body->character.position, last->alive ? fraction : 1.0);
}

zeno_position zeno_own_drawn_position(const zeno_client *client)
{
    return zeno_position_moved(predicted_position(client), client->smoothing);
}

/* Hides a jump of the predicted position, unless it is too large to pass for movement. */
static void keep_drawn_at(zeno_client *client, zeno_position drawn)
{
    zeno_vector offset = zeno_position_offset(predicted_position(client), drawn);
    client->smoothing = zeno_vector_length(offset) > MOST_SMOOTHED_METRES ? (zeno_vector){0} : offset;
}

static void announce_knockbacks(zeno_client *client, const zeno_snapshot_head *head)
{
    for (uint32_t i = 0; i < head->entry_count; i++) {
        const zeno_journal_entry *entry = &head->entries[i];
        if (entry->tick > client->events.journal_tick && entry->type == ZENO_JOURNAL_COMMAND &&
            entry->command.type == ZENO_COMMAND_KNOCK_BACK)
            zeno_events_add(client, ZENO_CLIENT_EVENT_KNOCKBACK, entry->tick, client->prediction.player,
                            entry->command.source);
    }
    client->events.journal_tick = head->tick;
}

static void reconcile(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_position drawn = zeno_own_drawn_position(client);
    zeno_position before = zeno_client_moment(client)->body.character.position;
    zeno_verdict verdict = zeno_prediction_reconcile(&client->prediction, head);
    announce_knockbacks(client, head);
    if (verdict.diverged)
        zeno_report_divergence(client, head, &verdict);
    if (verdict.corrected) {
        client->statistics.corrections[verdict.cause]++;
        zeno_client_event *event = zeno_events_add(client, ZENO_CLIENT_EVENT_CORRECTION, head->tick,
                                                   client->prediction.player, ZENO_NO_PLAYER);
        event->kind = verdict.cause;
        event->position = zeno_xyz_of(before);
    }
    if (verdict.corrected && verdict.cause == ZENO_CORRECTION_RESPAWN)
        client->smoothing = (zeno_vector){0};
    else
        keep_drawn_at(client, drawn);
}

/* Without prediction, the body is the little that the server's record says of it. */
static void follow_server(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_prediction *prediction = &client->prediction;
    if (prediction->tick < head->tick) {
        zeno_prediction_restart(prediction, head);
        client->intentions.first_unacknowledged_tick = head->tick + 1;
    }
    zeno_body *body = &zeno_prediction_at(prediction, prediction->tick)->body;
    zeno_position position = zeno_record_position(&head->own_record);
    double seconds = (double)(head->tick - prediction->verified_tick) / client->clock.tick_rate;
    zeno_vector travel = zeno_position_offset(body->character.position, position);
    *body = (zeno_body){.alive = head->own_record.alive};
    body->character = (zeno_character){
        .position = position,
        .velocity = zeno_vector_scale(travel, seconds > 0.0 ? (float)(1.0 / seconds) : 0.0f),
        .control_loss = head->own_record.out_of_control,
        .moving = head->own_record.moving,
        .grounded = head->own_record.grounded,
    };
    prediction->verified_tick = head->tick;
}

static void step(zeno_client *client)
{
    if (!client->options.predict)
        return;
    zeno_prediction *prediction = &client->prediction;
    zeno_move_outcome outcome = zeno_prediction_step(prediction, prediction->tick);
    if (outcome.jumped)
        zeno_events_add(client, ZENO_CLIENT_EVENT_JUMP, prediction->tick, prediction->player, ZENO_NO_PLAYER);
    if (outcome.landed)
        zeno_events_add(client, ZENO_CLIENT_EVENT_LAND, prediction->tick, prediction->player, ZENO_NO_PLAYER);
}

/* Ticks that the clock has skipped get no input, here as on the server. */
static void skip_to(zeno_client *client, zeno_tick tick)
{
    zeno_position drawn = zeno_own_drawn_position(client);
    while (client->prediction.tick < tick) {
        zeno_prediction_add_stand_in(&client->prediction);
        step(client);
    }
    client->intentions.first_unacknowledged_tick = tick + 1;
    keep_drawn_at(client, drawn);
}

static void play_tick(zeno_client *client)
{
    const zeno_client_options *options = &client->options;
    client->ticks_played++;
    if (options->before_tick != NULL)
        options->before_tick(options->context, client, client->ticks_played);

    bool jump = zeno_intentions_take_jump(client);
    zeno_moment *moment = zeno_prediction_add(&client->prediction, zeno_intentions_input(client), jump);
    moment->clock_offset = client->clock.input_offset;
    moment->sent_at = client->now;
    client->prediction.input_tick = client->prediction.tick;
    step(client);
    zeno_intentions_take_abilities(client);
    if (options->predict) {
        client->statistics.predicted_ticks++;
        zeno_events_announce_schedule(client);
        zeno_arrows_advance(client);
    }
    if (options->after_tick != NULL)
        options->after_tick(options->context, client, client->ticks_played);
}

static void play_due_ticks(zeno_client *client, zeno_nanoseconds elapsed)
{
    zeno_prediction *prediction = &client->prediction;
    zeno_tick due = (zeno_tick)floor(zeno_clock_input_tick(&client->clock));
    if (due >= zeno_prediction_ceiling(prediction))
        due = zeno_prediction_ceiling(prediction) - 1;
    if (due <= prediction->tick)
        return;
    bool has_just_joined = zeno_client_moment(client)->sent_at == 0;
    double behind_seconds =
        fmax((double)elapsed / ZENO_SECOND, (double)(due - prediction->tick) / client->clock.tick_rate);
    if (has_just_joined || behind_seconds > MOST_CATCH_UP_SECONDS)
        skip_to(client, due - 1);
    while (prediction->tick < due && client->session.stage == ZENO_STAGE_PLAYING)
        play_tick(client);
    zeno_intentions_send(client);
}

static void fade_smoothing(zeno_client *client, zeno_nanoseconds elapsed)
{
    double length = (double)zeno_vector_length(client->smoothing);
    if (length < LEAST_SMOOTHED_METRES) {
        client->smoothing = (zeno_vector){0};
        return;
    }
    double seconds = (double)elapsed / ZENO_SECOND;
    double factor = fmax(exp(-seconds / SMOOTHING_SECONDS), 1.0 - MOST_SMOOTHING_SPEED * seconds / length);
    client->smoothing = zeno_vector_scale(client->smoothing, (float)factor);
}

void zeno_play(zeno_client *client, zeno_nanoseconds elapsed)
{
    fade_smoothing(client, elapsed);
    if (client->has_fresh_snapshot) {
        const zeno_snapshot_head *head = &client->snapshots[client->newest].head;
        client->has_fresh_snapshot = false;
        if (client->options.predict)
            reconcile(client, head);
        else
            follow_server(client, head);
        zeno_clock_hear_snapshot(&client->clock, client->now, head->tick);
    }
    zeno_clock_advance(&client->clock, client->now, zeno_prediction_ceiling(&client->prediction));
    play_due_ticks(client, elapsed);
}
