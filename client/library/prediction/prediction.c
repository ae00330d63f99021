#include "library/prediction/prediction.h"

#include <stdlib.h>

#define HISTORY_SECONDS 4

bool zeno_prediction_reset(zeno_prediction *prediction, const zeno_welcome *welcome)
{
    prediction->player = welcome->player;
    prediction->tick = prediction->verified_tick = prediction->input_tick = 0;
    prediction->cache = (zeno_move_cache){0};
    prediction->smoothing = (zeno_vector){0};
    prediction->withdrawn = (zeno_withdrawn_actions){0};
    prediction->foresight.known.count = prediction->foresight.flying.count = prediction->knockbacks.count = 0;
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
    zeno_foresight_take(prediction, head);
}

void zeno_prediction_restart(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    *zeno_prediction_at(prediction, head->tick) = (zeno_predicted_tick){0};
    *zeno_prediction_at(prediction, head->tick - 1) = (zeno_predicted_tick){.body = head->body};
    prediction->tick = head->tick;
    zeno_foresight_record(prediction, head->tick, &head->body, true);
    verify(prediction, head, &head->body);
}

/* The tick's body is the one that it starts with. */
static void expect_times(const zeno_prediction *prediction, zeno_tick tick)
{
    const zeno_timeline *timeline = &prediction->tick_rules->timeline;
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    zeno_bubbles bubbles;
    zeno_entity_store_find_bubbles(prediction->entities, timeline, tick, &bubbles);
    predicted->outside_scale = zeno_timeline_scale(timeline, tick, prediction->player);
    predicted->scale =
        zeno_bubbles_scale(&bubbles, predicted->body.character.position, prediction->player, predicted->outside_scale);
    predicted->solids.scale = zeno_timeline_scale(timeline, tick, ZENO_NO_PLAYER);
    predicted->solids.time = zeno_tick_rules_time(prediction->tick_rules, tick);
}

zeno_predicted_tick *zeno_prediction_add(zeno_prediction *prediction, zeno_packed_input input)
{
    const zeno_predicted_tick *last = zeno_prediction_newest(prediction);
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, ++prediction->tick);
    *predicted = (zeno_predicted_tick){.input = input, .body = last->body};
    expect_times(prediction, prediction->tick);
    return predicted;
}

void zeno_prediction_add_stand_in(zeno_prediction *prediction)
{
    zeno_packed_input input = zeno_prediction_newest(prediction)->input;
    uint32_t tick_rate = prediction->tick_rules->latest.rules.tick_rate;
    if (prediction->tick - prediction->input_tick >= zeno_ticks_of(ZENO_STAND_IN_SECONDS, tick_rate))
        input = (zeno_packed_input){.yaw = input.yaw, .pitch = input.pitch};
    zeno_prediction_add(prediction, input);
}

static void foresee_hits(zeno_prediction *prediction, zeno_tick tick)
{
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    zeno_foresight_record(prediction, tick, &predicted->body, false);
    zeno_foresight_fly(prediction, tick, &predicted->hits);
    zeno_foresight_apply(prediction, tick, 0, &predicted->body);
    for (uint32_t i = 0; i < predicted->hits.count; i++)
        zeno_knockbacks_report_foreseen(prediction, tick, &predicted->hits.items[i]);
}

zeno_move_outcome zeno_prediction_step(zeno_prediction *prediction, zeno_tick tick)
{
    const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, tick);
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    predicted->rules_revision = rule_set->revision;
    zeno_step_input step;
    zeno_prediction_input_of(prediction, tick, &predicted->body, &step);
    zeno_body_outcome outcome =
        zeno_step_body(prediction, tick, &step, &predicted->body, &prediction->cache, &rule_set->context);
    predicted->touches_hash = zeno_touches_hash(&step.touches);
    predicted->solids.hash = outcome.solids_hash;
    predicted->turn_degrees = outcome.turn_degrees;
    predicted->actions = outcome.actions;
    foresee_hits(prediction, tick);
    return outcome.move;
}

/* Returns whether any tick's scale has changed. */
static bool predict_again(zeno_prediction *prediction)
{
    bool other_scale = false;
    zeno_foresight_rewind(prediction);
    prediction->entities_revision = prediction->entities->predicted_revision;
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        zeno_time_scale scale = predicted->scale;
        predicted->body = zeno_prediction_at(prediction, tick - 1)->body;
        expect_times(prediction, tick);
        other_scale |= predicted->scale != scale;
        zeno_prediction_step(prediction, tick);
    }
    return other_scale;
}

/* The first thing that has changed since the ticks after the verified one were predicted; or ZENO_CORRECTION_RESYNC. */
static uint32_t find_late_change(const zeno_prediction *prediction)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        if (predicted->rules_revision != zeno_tick_rules_at(prediction->tick_rules, tick)->revision)
            return ZENO_CORRECTION_RULES;
        if (predicted->outside_scale !=
                zeno_timeline_scale(&prediction->tick_rules->timeline, tick, prediction->player) ||
            (prediction->entities->has_had_solids &&
             predicted->solids.time != zeno_tick_rules_time(prediction->tick_rules, tick)))
            return ZENO_CORRECTION_TIME_SCALE;
    }
    bool other_entities = prediction->entities_revision != prediction->entities->predicted_revision;
    return other_entities ? (uint32_t)ZENO_CAUSE_ENTITY : ZENO_CORRECTION_RESYNC;
}

/* A change that came too late for ticks already predicted is a correction too, though no snapshot of those ticks has
 * arrived yet. */
static void apply_late_changes(zeno_prediction *prediction, zeno_reconciliation *result)
{
    uint32_t cause = find_late_change(prediction);
    if (cause == ZENO_CORRECTION_RESYNC || cause == ZENO_CAUSE_ENTITY)
        cause = zeno_foresight_still_holds(prediction) ? cause : ZENO_CORRECTION_KNOCKBACK;
    if (cause == ZENO_CORRECTION_RESYNC)
        return;
    zeno_body before = zeno_prediction_newest(prediction)->body;
    if (predict_again(prediction) && cause == ZENO_CAUSE_ENTITY)
        cause = ZENO_CORRECTION_TIME_SCALE; /* The entity was a bubble. */
    result->corrected = !zeno_body_equal(&before, &zeno_prediction_newest(prediction)->body);
    result->cause = cause;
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
        bool lacks_solids = false;
        result.cause = zeno_journal_replay(prediction, head, &result.own, &lacks_solids);
        if (zeno_body_hash(&result.own) == head->body_hash) {
            /* With no cause, the same ticks gave two results on this very client. */
            result.expected = result.own;
            result.own = zeno_prediction_at(prediction, head->tick)->body;
            truth = &result.expected;
        } else {
            result.cause = lacks_solids ? (uint32_t)ZENO_CAUSE_ENTITY : ZENO_CORRECTION_UNEXPLAINED;
            result.expected = head->body;
        }
        result.diverged = result.cause == ZENO_CORRECTION_UNEXPLAINED && truth != NULL;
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

/* With no step to read them, the team and the vars seldom move anybody, so taking them in is no correction. */
static void take_team_and_vars(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    for (const zeno_journal_entry *entry = head->entries; entry < head->entries + head->entry_count; entry++) {
        if (entry->type != ZENO_JOURNAL_COMMAND || entry->tick <= prediction->verified_tick ||
            (entry->command.type != ZENO_COMMAND_SET_TEAM && entry->command.type != ZENO_COMMAND_SET_VAR))
            continue;
        for (zeno_tick tick = entry->tick; tick <= prediction->tick; tick++)
            zeno_body_apply(&zeno_prediction_at(prediction, tick)->body, NULL, &entry->command,
                            &prediction->tick_rules->latest.context);
    }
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

    if (prediction->step == NULL)
        take_team_and_vars(prediction, head);

    const zeno_body *predicted = &zeno_prediction_at(prediction, head->tick)->body;
    if (zeno_body_hash(predicted) != head->body_hash)
        return correct(prediction, head);
    zeno_reconciliation result = {0};
    verify(prediction, head, predicted);
    apply_late_changes(prediction, &result);
    return result;
}
