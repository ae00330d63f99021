#include "library/prediction/prediction.h"

#include <stdlib.h>

#define HISTORY_SECONDS 4

bool zeno_prediction_reset(zeno_prediction *prediction, const zeno_welcome *welcome)
{
    prediction->player = welcome->player;
    prediction->tick = prediction->verified_tick = prediction->input_tick = 0;
    prediction->cache = (zeno_move_cache){0};
    prediction->smoothing = (zeno_vector){0};
    prediction->capacity = 256;
    while (prediction->capacity < HISTORY_SECONDS * welcome->rules.tick_rate)
        prediction->capacity *= 2;
    free(prediction->history);
    prediction->history = calloc(prediction->capacity, sizeof *prediction->history);
    return prediction->history != NULL;
}

static void verify(zeno_prediction *prediction, const zeno_snapshot_head *head, const zeno_body *body)
{
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, head->tick);
    predicted->body = *body;
    predicted->scale = head->own_scale;
    prediction->verified_tick = head->tick;
    prediction->awaits_body = false;
}

void zeno_prediction_restart(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    *zeno_prediction_at(prediction, head->tick) = (zeno_predicted_tick){0};
    *zeno_prediction_at(prediction, head->tick - 1) = (zeno_predicted_tick){.body = head->body};
    prediction->tick = head->tick;
    verify(prediction, head, &head->body);
}

zeno_predicted_tick *zeno_prediction_add(zeno_prediction *prediction, zeno_packed_input input, bool jump)
{
    const zeno_predicted_tick *last = zeno_prediction_newest(prediction);
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, ++prediction->tick);
    *predicted = (zeno_predicted_tick){
        .input = input,
        .jump = jump,
        .scale = zeno_timeline_scale(&prediction->tick_rules->timeline, prediction->tick, prediction->player),
        .body = last->body,
    };
    return predicted;
}

void zeno_prediction_add_stand_in(zeno_prediction *prediction)
{
    zeno_packed_input input = zeno_prediction_newest(prediction)->input;
    uint32_t tick_rate = prediction->tick_rules->latest.rules.tick_rate;
    if (prediction->tick - prediction->input_tick >= zeno_ticks_of(ZENO_STAND_IN_SECONDS, tick_rate))
        input.move = (zeno_packed_move){0};
    zeno_prediction_add(prediction, input, false);
}

zeno_move_outcome zeno_prediction_step(zeno_prediction *prediction, zeno_tick tick)
{
    const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, tick);
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    predicted->rules_revision = rule_set->revision;
    return zeno_step_body(&predicted->body, &prediction->cache,
                          (zeno_step_input){predicted->input.move, predicted->jump, predicted->scale},
                          &rule_set->context);
}

static void predict_again(zeno_prediction *prediction)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        predicted->body = zeno_prediction_at(prediction, tick - 1)->body;
        predicted->scale = zeno_timeline_scale(&prediction->tick_rules->timeline, tick, prediction->player);
        zeno_prediction_step(prediction, tick);
    }
}

/* A change of rules or time scale that came too late for ticks already predicted is a correction too, though no
 * snapshot of those ticks has arrived yet. */
static void apply_late_changes(zeno_prediction *prediction, zeno_reconciliation *result)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        bool other_rules = predicted->rules_revision != zeno_tick_rules_at(prediction->tick_rules, tick)->revision;
        if (!other_rules &&
            predicted->scale == zeno_timeline_scale(&prediction->tick_rules->timeline, tick, prediction->player))
            continue;
        zeno_body before = zeno_prediction_newest(prediction)->body;
        predict_again(prediction);
        result->corrected = !zeno_body_equal(&before, &zeno_prediction_newest(prediction)->body);
        result->cause = other_rules ? ZENO_CORRECTION_RULES : ZENO_CORRECTION_TIME_SCALE;
        return;
    }
}

static zeno_reconciliation correct(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    zeno_reconciliation result = {
        .corrected = !prediction->awaits_body,
        .cause = ZENO_CORRECTION_RESYNC,
        .from_tick = prediction->verified_tick,
        .from = *zeno_prediction_at(prediction, prediction->verified_tick),
    };
    const zeno_body *truth = head->has_body ? &head->body : NULL;
    if (head->journal_start <= prediction->verified_tick &&
        prediction->tick_rules->rules_known_from <= prediction->verified_tick + 1) {
        result.cause = zeno_journal_replay(prediction, head, &result.replayed);
        if (zeno_body_hash(&result.replayed) == head->body_hash) {
            truth = &result.replayed;
        } else {
            result.cause = ZENO_CORRECTION_UNEXPLAINED;
            result.diverged = head->has_body;
        }
    }
    /* Left unverified, the tick tells the server to send the body itself. */
    prediction->awaits_body = true;
    if (truth != NULL) {
        verify(prediction, head, truth);
        /* The player is drawn between two ticks, which must not lie either side of the correction. */
        zeno_prediction_at(prediction, head->tick - 1)->body = *truth;
        predict_again(prediction);
    }
    return result;
}

zeno_reconciliation zeno_prediction_reconcile(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    if (head->tick >= zeno_prediction_ceiling(prediction)) {
        if (head->has_body)
            zeno_prediction_restart(prediction, head);
        return (zeno_reconciliation){.corrected = head->has_body, .cause = ZENO_CORRECTION_RESYNC};
    }
    while (prediction->tick < head->tick) {
        zeno_prediction_add_stand_in(prediction);
        zeno_prediction_step(prediction, prediction->tick);
    }

    const zeno_body *predicted = &zeno_prediction_at(prediction, head->tick)->body;
    if (zeno_body_hash(predicted) != head->body_hash)
        return correct(prediction, head);
    zeno_reconciliation result = {0};
    verify(prediction, head, predicted);
    apply_late_changes(prediction, &result);
    return result;
}
