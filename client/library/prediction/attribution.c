/* Steps the local player again as the server's journal says that the server did, and so proves why it was mispredicted.
 */
#include "library/prediction/prediction.h"

#include <string.h>

static void take_solids(const zeno_journal_entry *entry, zeno_tick tick, zeno_step_input *step)
{
    step->may_meet_solids = true;
    step->solids = entry->solids;
    step->solids.time += (tick - entry->tick) * entry->solids.scale;
}

void zeno_journal_server_step(const zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_tick tick,
                              zeno_step_input *step)
{
    *step = (zeno_step_input){.input = zeno_prediction_at(prediction, tick)->input, .scale = step->scale};
    for (uint32_t i = 0; i < head->entry_count; i++) {
        const zeno_journal_entry *entry = &head->entries[i];
        if (tick < entry->tick || tick > zeno_journal_entry_end(entry))
            continue;
        if (entry->type == ZENO_JOURNAL_STAND_IN)
            step->input = entry->input;
        else if (entry->type == ZENO_JOURNAL_JUMP)
            step->jump = true;
        else if (entry->type == ZENO_JOURNAL_PRESSED)
            step->pressed = entry->pressed;
        else if (entry->type == ZENO_JOURNAL_TOUCH)
            zeno_touches_add(&step->touches, &entry->touch);
        else if (entry->type == ZENO_JOURNAL_SCALE)
            step->scale = entry->scale;
        else if (entry->type == ZENO_JOURNAL_SOLIDS)
            take_solids(entry, tick, step);
    }
}

/* Only a game's step reads the look and the buttons. */
static bool has_other_input(const zeno_predicted_tick *predicted, const zeno_step_input *step, bool has_game_step)
{
    return step->jump != predicted->jump || !zeno_packed_move_equal(step->input.move, predicted->input.move) ||
           (has_game_step &&
            (step->pressed != predicted->pressed || !zeno_packed_input_equal(step->input, predicted->input)));
}

static uint32_t cause_of_step(const zeno_prediction *prediction, const zeno_predicted_tick *predicted,
                              const zeno_step_input *step, uint32_t rules_revision)
{
    if (step->scale != predicted->scale || (step->may_meet_solids && (step->solids.time != predicted->solids.time ||
                                                                      step->solids.scale != predicted->solids.scale)))
        return ZENO_CORRECTION_TIME_SCALE;
    if (has_other_input(predicted, step, prediction->step != NULL))
        return ZENO_CORRECTION_LATE_INPUT;
    if (zeno_touches_hash(&step->touches) != predicted->touches_hash || step->solids.hash != predicted->solids.hash)
        return ZENO_CAUSE_ENTITY;
    return rules_revision != predicted->rules_revision ? ZENO_CORRECTION_RULES : ZENO_CORRECTION_UNEXPLAINED;
}

static uint32_t cause_of_command(zeno_command_type type)
{
    switch (type) {
    case ZENO_COMMAND_KNOCK_BACK:
    case ZENO_COMMAND_STUN:
        return ZENO_CORRECTION_KNOCKBACK;
    case ZENO_COMMAND_PUSH:
        return ZENO_CORRECTION_CONTACT;
    case ZENO_COMMAND_SET_SPEED:
        return ZENO_CORRECTION_RULES;
    case ZENO_COMMAND_SET_TEAM:
    case ZENO_COMMAND_SET_VAR:
        return ZENO_CAUSE_VAR;
    default:
        return ZENO_CORRECTION_RESPAWN;
    }
}

/* Whether the body would differ from the prediction if the tick's foreseen hits after the confirmed ones came true. */
static bool departs(zeno_prediction *prediction, zeno_tick tick, zeno_body body, uint32_t confirmed)
{
    zeno_foresight_apply(prediction, tick, confirmed, &body);
    return !zeno_body_equal(&body, &zeno_prediction_at(prediction, tick)->body);
}

/* Applies a tick's commands. `cause` is returned if the body differs from the prediction throughout. */
static uint32_t replay_commands(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_tick tick,
                                zeno_body *body, uint32_t cause)
{
    const zeno_foreseen_hits *hits = &zeno_prediction_at(prediction, tick)->hits;
    uint32_t confirmed = 0;
    for (const zeno_journal_entry *entry = head->entries; entry < head->entries + head->entry_count; entry++) {
        if (entry->tick != tick || entry->type != ZENO_JOURNAL_COMMAND)
            continue;
        zeno_command_type type = entry->command.type;
        /* A mode sets vars as it spawns a player, and the respawn is what the game should hear of. */
        bool outranks = cause == ZENO_CAUSE_VAR && cause_of_command(type) == ZENO_CORRECTION_RESPAWN;
        if (outranks || !departs(prediction, tick, *body, confirmed))
            cause = cause_of_command(type);
        zeno_body_apply(body, &prediction->cache, &entry->command,
                        &zeno_tick_rules_at(prediction->tick_rules, tick)->context);
        confirmed += confirmed < hits->count && zeno_foreseen_hit_is(&hits->items[confirmed], &entry->command);
        if (type == ZENO_COMMAND_PUSH || type == ZENO_COMMAND_TELEPORT || type == ZENO_COMMAND_RESPAWN)
            zeno_foresight_record(prediction, tick, body, type != ZENO_COMMAND_PUSH);
    }
    bool lacks_only_hits = confirmed < hits->count && !departs(prediction, tick, *body, confirmed);
    return lacks_only_hits ? ZENO_CORRECTION_KNOCKBACK : cause;
}

/* An entry that left the body as predicted, such as a late input during a freeze, is not a cause. */
uint32_t zeno_journal_replay(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_body *body,
                             bool *lacks_solids)
{
    const zeno_predicted_tick *verified = zeno_prediction_at(prediction, prediction->verified_tick);
    zeno_step_input step = {.scale = verified->scale};
    uint32_t cause = ZENO_CORRECTION_UNEXPLAINED;
    bool differs = false;
    *body = verified->body;
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= head->tick; tick++) {
        zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, tick);
        zeno_journal_server_step(prediction, head, tick, &step);
        zeno_body_outcome outcome =
            zeno_step_body(prediction, tick, &step, body, &prediction->cache, &rule_set->context);
        predicted->actions = outcome.actions;
        *lacks_solids |= outcome.solids_hash != step.solids.hash;
        /* With no step, the prediction has taken in this tick's team and vars already. */
        if (prediction->step == NULL) {
            body->team = predicted->body.team;
            memcpy(body->vars, predicted->body.vars, sizeof body->vars);
        }
        cause = differs ? cause : cause_of_step(prediction, predicted, &step, rule_set->revision);
        zeno_foresight_record(prediction, tick, body, false);
        cause = replay_commands(prediction, head, tick, body, cause);
        differs = !zeno_body_equal(body, &predicted->body);
    }
    return cause;
}
