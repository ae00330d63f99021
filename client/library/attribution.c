/* Steps the local player again as the server's journal says that the server did, and so proves why it was mispredicted.
 */
#include "library/prediction.h"

zeno_true_step zeno_journal_true_step(const zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_tick tick,
                                      zeno_time_scale earlier_scale)
{
    zeno_true_step step = {.move = zeno_prediction_at(prediction, tick)->input.move, .scale = earlier_scale};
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

static zeno_correction_cause cause_of_step(const zeno_moment *predicted, zeno_true_step step, uint32_t rules_revision)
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
static void blame(zeno_correction_cause suspect, const zeno_body *body, const zeno_moment *predicted, bool *differs,
                  zeno_correction_cause *cause)
{
    if (!*differs)
        *cause = suspect;
    *differs = !zeno_body_equal(body, &predicted->body);
}

zeno_correction_cause zeno_journal_replay(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_body *body)
{
    const zeno_moment *verified = zeno_prediction_at(prediction, prediction->verified_tick);
    zeno_true_step step = {.scale = verified->scale};
    zeno_correction_cause cause = ZENO_CORRECTION_UNEXPLAINED;
    bool differs = false;
    *body = verified->body;
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= head->tick; tick++) {
        const zeno_moment *predicted = zeno_prediction_at(prediction, tick);
        const zeno_edition *edition = zeno_schedule_edition(prediction->schedule, tick);
        step = zeno_journal_true_step(prediction, head, tick, step.scale);
        zeno_move_input move = zeno_move_unpack(step.move);
        move.jump = step.jump;
        zeno_body_step(body, &prediction->cache, &move, step.scale, &edition->context);
        blame(cause_of_step(predicted, step, edition->revision), body, predicted, &differs, &cause);

        for (uint32_t i = 0; i < head->entry_count; i++) {
            const zeno_journal_entry *entry = &head->entries[i];
            if (entry->tick != tick || entry->type != ZENO_JOURNAL_COMMAND)
                continue;
            zeno_body_apply(body, &prediction->cache, &entry->command, &edition->context);
            blame(cause_of_command(entry->command.type), body, predicted, &differs, &cause);
        }
    }
    return cause;
}
