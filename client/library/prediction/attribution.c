/* Steps the local player again as the server's journal says that the server did, and so proves why it was mispredicted.
 */
#include "library/prediction/prediction.h"

zeno_step_input zeno_journal_server_step(const zeno_prediction *prediction, const zeno_snapshot_head *head,
                                         zeno_tick tick, zeno_time_scale earlier_scale)
{
    zeno_step_input step = {.move = zeno_prediction_at(prediction, tick)->input.move, .scale = earlier_scale};
    for (uint32_t i = 0; i < head->entry_count; i++) {
        const zeno_journal_entry *entry = &head->entries[i];
        if (tick < entry->tick || tick > zeno_journal_entry_end(entry))
            continue;
        if (entry->type == ZENO_JOURNAL_STAND_IN)
            step.move = entry->stand_in.move;
        else if (entry->type == ZENO_JOURNAL_JUMP)
            step.jump = true;
        else if (entry->type == ZENO_JOURNAL_SCALE)
            step.scale = entry->scale;
    }
    return step;
}

static zeno_correction_cause cause_of_step(const zeno_predicted_tick *predicted, zeno_step_input step,
                                           uint32_t rules_revision)
{
    if (step.scale != predicted->scale)
        return ZENO_CORRECTION_TIME_SCALE;
    if (step.jump != predicted->jump || !zeno_packed_move_equal(step.move, predicted->input.move))
        return ZENO_CORRECTION_LATE_INPUT;
    return rules_revision != predicted->rules_revision ? ZENO_CORRECTION_RULES : ZENO_CORRECTION_UNEXPLAINED;
}

static zeno_correction_cause cause_of_command(zeno_command_type type)
{
    switch (type) {
    case ZENO_COMMAND_KNOCK_BACK:
    case ZENO_COMMAND_STUN:
        return ZENO_CORRECTION_KNOCKBACK;
    case ZENO_COMMAND_PUSH:
        return ZENO_CORRECTION_CONTACT;
    case ZENO_COMMAND_SET_SPEED:
        return ZENO_CORRECTION_RULES;
    default:
        return ZENO_CORRECTION_RESPAWN;
    }
}

/* An entry that left the body as predicted, such as a late input during a freeze, is not a cause. */
zeno_correction_cause zeno_journal_replay(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_body *body)
{
    const zeno_predicted_tick *verified = zeno_prediction_at(prediction, prediction->verified_tick);
    zeno_step_input step = {.scale = verified->scale};
    zeno_correction_cause cause = ZENO_CORRECTION_UNEXPLAINED;
    bool differs = false;
    *body = verified->body;
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= head->tick; tick++) {
        const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
        const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, tick);
        step = zeno_journal_server_step(prediction, head, tick, step.scale);
        zeno_step_body(body, &prediction->cache, step, &rule_set->context);
        cause = differs ? cause : cause_of_step(predicted, step, rule_set->revision);
        differs = !zeno_body_equal(body, &predicted->body);

        for (uint32_t i = 0; i < head->entry_count; i++) {
            const zeno_journal_entry *entry = &head->entries[i];
            if (entry->tick != tick || entry->type != ZENO_JOURNAL_COMMAND)
                continue;
            zeno_body_apply(body, &prediction->cache, &entry->command, &rule_set->context);
            cause = differs ? cause : cause_of_command(entry->command.type);
            differs = !zeno_body_equal(body, &predicted->body);
        }
    }
    return cause;
}
