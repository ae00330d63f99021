/* The local player as the game sees it: its events, and a drawn position that smooths over corrections. */
#include "library/prediction/prediction.h"

#define SMOOTHING_SECONDS 0.1
#define LEAST_SMOOTHED_METRES 1e-4
#define MOST_SMOOTHING_SPEED 8.0
#define MOST_SMOOTHED_METRES 4.0f

/* How much of the newest tick is drawn. */
static double drawn_share(const zeno_prediction *prediction)
{
    return fmin(fmax(zeno_clock_input_tick(prediction->clock) - (double)prediction->tick, 0.0), 1.0);
}

static zeno_position predicted_position(const zeno_prediction *prediction)
{
    const zeno_body *last = &zeno_prediction_at(prediction, prediction->tick - 1)->body;
    const zeno_body *body = &zeno_prediction_newest(prediction)->body;
    return zeno_position_between(last->character.position, body->character.position,
                                 last->alive ? drawn_share(prediction) : 1.0);
}

zeno_position zeno_prediction_drawn_position(const zeno_prediction *prediction)
{
    return zeno_position_moved(predicted_position(prediction), prediction->smoothing);
}

double zeno_prediction_drawn_turn(const zeno_prediction *prediction)
{
    return prediction->turned_degrees - (1.0 - drawn_share(prediction)) * (double)prediction->latest_turn_degrees;
}

/* Hides a jump of the predicted position, unless it is too large to pass for movement. */
static void keep_drawn_at(zeno_prediction *prediction, zeno_position drawn)
{
    zeno_vector offset = zeno_position_offset(predicted_position(prediction), drawn);
    prediction->smoothing = zeno_vector_length(offset) > MOST_SMOOTHED_METRES ? (zeno_vector){0} : offset;
}

zeno_reconciliation zeno_prediction_apply_snapshot(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    zeno_position drawn = zeno_prediction_drawn_position(prediction);
    zeno_position before = zeno_prediction_newest(prediction)->body.character.position;
    zeno_tick first = prediction->verified_tick + 1;
    bool follows_actions = prediction->step != NULL && head->tick < zeno_prediction_ceiling(prediction);
    if (follows_actions)
        zeno_actions_withdraw(prediction, first);
    zeno_reconciliation result = zeno_prediction_reconcile(prediction, head);
    if (follows_actions)
        zeno_actions_report(prediction, first);
    zeno_knockbacks_report_journal(prediction, head);
    if (result.corrected) {
        zeno_client_event *event =
            zeno_event_feed_add(prediction->events, ZENO_CLIENT_EVENT_CORRECTION, head->tick, prediction->player);
        event->kind = zeno_public_cause(result.cause);
        event->position = zeno_xyz_of(before);
    }
    if (result.corrected && result.cause == ZENO_CORRECTION_RESPAWN)
        prediction->smoothing = (zeno_vector){0};
    else
        keep_drawn_at(prediction, drawn);
    return result;
}

/* Without prediction, the body is the little that the server's record says of it. */
void zeno_prediction_follow_server(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    if (prediction->tick < head->tick)
        zeno_prediction_restart(prediction, head);
    zeno_body *body = &zeno_prediction_at(prediction, prediction->tick)->body;
    zeno_position position = zeno_record_position(&head->own_record);
    double seconds = (double)(head->tick - prediction->verified_tick) / prediction->clock->tick_rate;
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

static void step(zeno_prediction *prediction)
{
    if (!prediction->is_enabled)
        return;
    zeno_move_outcome outcome = zeno_prediction_step(prediction, prediction->tick);
    zeno_actions_report(prediction, prediction->tick);
    prediction->latest_turn_degrees = zeno_prediction_newest(prediction)->turn_degrees;
    prediction->turned_degrees += (double)prediction->latest_turn_degrees;
    if (outcome.jumped)
        zeno_event_feed_add(prediction->events, ZENO_CLIENT_EVENT_JUMP, prediction->tick, prediction->player);
    if (outcome.landed)
        zeno_event_feed_add(prediction->events, ZENO_CLIENT_EVENT_LAND, prediction->tick, prediction->player);
}

/* Ticks that the clock has skipped get no input, here as on the server. */
void zeno_prediction_skip_to(zeno_prediction *prediction, zeno_tick tick)
{
    zeno_position drawn = zeno_prediction_drawn_position(prediction);
    while (prediction->tick < tick) {
        zeno_prediction_add_stand_in(prediction);
        step(prediction);
    }
    keep_drawn_at(prediction, drawn);
}

void zeno_prediction_advance(zeno_prediction *prediction, zeno_packed_input input, bool jump, uint16_t pressed,
                             zeno_nanoseconds now)
{
    zeno_predicted_tick *predicted = zeno_prediction_add(prediction, input);
    predicted->jump = jump;
    predicted->pressed = pressed;
    predicted->clock_offset = prediction->clock->input_offset;
    predicted->sent_at = now;
    prediction->input_tick = prediction->tick;
    step(prediction);
}

void zeno_prediction_fade_smoothing(zeno_prediction *prediction, zeno_nanoseconds elapsed)
{
    double length = (double)zeno_vector_length(prediction->smoothing);
    if (length < LEAST_SMOOTHED_METRES) {
        prediction->smoothing = (zeno_vector){0};
        return;
    }
    double seconds = (double)elapsed / ZENO_SECOND;
    double factor = fmax(exp(-seconds / SMOOTHING_SECONDS), 1.0 - MOST_SMOOTHING_SPEED * seconds / length);
    prediction->smoothing = zeno_vector_scale(prediction->smoothing, (float)factor);
}
