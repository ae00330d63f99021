#include "library/prediction.h"

static void verify(zeno_prediction *prediction, const zeno_snapshot_head *head, const zeno_body *body)
{
    zeno_moment *moment = zeno_prediction_at(prediction, head->tick);
    moment->body = *body;
    moment->scale = head->own_scale;
    prediction->verified_tick = head->tick;
    prediction->awaits_body = false;
}

void zeno_prediction_restart(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    *zeno_prediction_at(prediction, head->tick) = (zeno_moment){0};
    *zeno_prediction_at(prediction, head->tick - 1) = (zeno_moment){.body = head->body};
    prediction->tick = head->tick;
    verify(prediction, head, &head->body);
}

zeno_moment *zeno_prediction_add(zeno_prediction *prediction, zeno_packed_input input, bool jump)
{
    const zeno_moment *last = zeno_prediction_at(prediction, prediction->tick);
    zeno_moment *moment = zeno_prediction_at(prediction, ++prediction->tick);
    *moment = (zeno_moment){
        .input = input,
        .jump = jump,
        .scale = zeno_timeline_scale(&prediction->schedule->timeline, prediction->tick, prediction->player),
        .body = last->body,
    };
    return moment;
}

void zeno_prediction_add_stand_in(zeno_prediction *prediction)
{
    zeno_packed_input input = zeno_prediction_at(prediction, prediction->tick)->input;
    uint32_t tick_rate = prediction->schedule->latest.rules.tick_rate;
    if (prediction->tick - prediction->input_tick >= zeno_ticks_of(ZENO_STAND_IN_SECONDS, tick_rate))
        input.move = (zeno_packed_move){0};
    zeno_prediction_add(prediction, input, false);
}

zeno_move_outcome zeno_prediction_step(zeno_prediction *prediction, zeno_tick tick)
{
    const zeno_edition *edition = zeno_schedule_edition(prediction->schedule, tick);
    zeno_moment *moment = zeno_prediction_at(prediction, tick);
    zeno_move_input move = zeno_move_unpack(moment->input.move);
    move.jump = moment->jump;
    moment->rules_revision = edition->revision;
    return zeno_body_step(&moment->body, &prediction->cache, &move, moment->scale, &edition->context);
}

static void predict_again(zeno_prediction *prediction)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        zeno_moment *moment = zeno_prediction_at(prediction, tick);
        moment->body = zeno_prediction_at(prediction, tick - 1)->body;
        moment->scale = zeno_timeline_scale(&prediction->schedule->timeline, tick, prediction->player);
        zeno_prediction_step(prediction, tick);
    }
}

/* An announcement that came too late for ticks already predicted is a correction too, though no snapshot of those
 * ticks has arrived yet. */
static void follow_announcements(zeno_prediction *prediction, zeno_verdict *verdict)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        const zeno_moment *moment = zeno_prediction_at(prediction, tick);
        bool other_rules = moment->rules_revision != zeno_schedule_edition(prediction->schedule, tick)->revision;
        if (!other_rules &&
            moment->scale == zeno_timeline_scale(&prediction->schedule->timeline, tick, prediction->player))
            continue;
        zeno_body before = zeno_prediction_at(prediction, prediction->tick)->body;
        predict_again(prediction);
        verdict->corrected = !zeno_body_equal(&before, &zeno_prediction_at(prediction, prediction->tick)->body);
        verdict->cause = other_rules ? ZENO_CORRECTION_RULES : ZENO_CORRECTION_TIME_SCALE;
        return;
    }
}

static zeno_verdict mend(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    const zeno_moment *verified = zeno_prediction_at(prediction, prediction->verified_tick);
    zeno_verdict verdict = {
        .corrected = !prediction->awaits_body,
        .cause = ZENO_CORRECTION_RESYNC,
        .from_tick = prediction->verified_tick,
        .from_body = verified->body,
        .from_scale = verified->scale,
    };
    const zeno_body *truth = head->has_body ? &head->body : NULL;
    if (head->journal_start <= prediction->verified_tick &&
        prediction->schedule->rules_known_from <= prediction->verified_tick + 1) {
        verdict.cause = zeno_journal_replay(prediction, head, &verdict.replayed);
        if (zeno_body_hash(&verdict.replayed) == head->body_hash) {
            truth = &verdict.replayed;
        } else {
            verdict.cause = ZENO_CORRECTION_UNEXPLAINED;
            verdict.diverged = head->has_body;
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
    return verdict;
}

zeno_verdict zeno_prediction_reconcile(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    if (head->tick >= zeno_prediction_ceiling(prediction)) {
        if (head->has_body)
            zeno_prediction_restart(prediction, head);
        return (zeno_verdict){.corrected = head->has_body, .cause = ZENO_CORRECTION_RESYNC};
    }
    while (prediction->tick < head->tick) {
        zeno_prediction_add_stand_in(prediction);
        zeno_prediction_step(prediction, prediction->tick);
    }

    const zeno_body *predicted = &zeno_prediction_at(prediction, head->tick)->body;
    if (zeno_body_hash(predicted) != head->body_hash)
        return mend(prediction, head);
    zeno_verdict verdict = {0};
    verify(prediction, head, predicted);
    follow_announcements(prediction, &verdict);
    return verdict;
}
