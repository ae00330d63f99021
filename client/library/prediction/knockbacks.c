/* Tells the game of each knockback once: when it is first foreseen, or else when the journal brings it. A correction
 * may move a hit to another tick, so the journal's entry is paired with the nearest foreseen hit by the same shooter.
 */
#include "library/prediction/prediction.h"

#include <stdlib.h>

/* How far a hit may be from the tick on which it was last foreseen. */
#define PAIRING_SECONDS 0.25f

static void tell_game(zeno_prediction *prediction, zeno_tick tick, zeno_command_type type, zeno_player_id source)
{
    if (type == ZENO_COMMAND_KNOCK_BACK)
        zeno_event_feed_add(prediction->events, ZENO_CLIENT_EVENT_KNOCKBACK, tick, prediction->player)->other =
            zeno_public_id(source);
}

void zeno_knockbacks_report_foreseen(zeno_prediction *prediction, zeno_tick tick, const zeno_foreseen_hit *hit)
{
    zeno_knockbacks *knockbacks = &prediction->knockbacks;
    uint32_t index = 0;
    while (index < knockbacks->count && knockbacks->awaited[index].arrow != hit->arrow)
        index++;
    if (index == ZENO_MOST_AWAITED_HITS)
        return;
    knockbacks->awaited[index] = (zeno_awaited_hit){tick, hit->arrow, hit->type, hit->source};
    if (index < knockbacks->count)
        return;
    knockbacks->count++;
    knockbacks->foreseen_count++;
    tell_game(prediction, tick, hit->type, hit->source);
}

/* Returns false if the entry's hit was not foreseen. */
static bool confirm(zeno_knockbacks *knockbacks, const zeno_journal_entry *entry, zeno_tick window)
{
    zeno_awaited_hit *nearest = NULL;
    for (zeno_awaited_hit *hit = knockbacks->awaited; hit < knockbacks->awaited + knockbacks->count; hit++) {
        if (hit->type == entry->command.type && hit->source == entry->command.source &&
            llabs(hit->tick - entry->tick) <= window) {
            nearest = hit;
            window = llabs(hit->tick - entry->tick);
        }
    }
    if (nearest != NULL)
        *nearest = knockbacks->awaited[--knockbacks->count];
    return nearest != NULL;
}

static bool still_threatens(const zeno_snapshot_head *head, uint32_t arrow)
{
    for (uint32_t i = 0; i < head->threats.count; i++)
        if (head->threats.arrows[i].id == arrow)
            return true;
    return false;
}

void zeno_knockbacks_report_journal(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    zeno_knockbacks *knockbacks = &prediction->knockbacks;
    zeno_tick window = zeno_ticks_of(PAIRING_SECONDS, zeno_prediction_rules(prediction)->tick_rate);
    for (const zeno_journal_entry *entry = head->entries; entry < head->entries + head->entry_count; entry++)
        if (entry->tick > prediction->journal_tick && entry->type == ZENO_JOURNAL_COMMAND &&
            !confirm(knockbacks, entry, window))
            tell_game(prediction, entry->tick, entry->command.type, entry->command.source);
    prediction->journal_tick = head->tick;

    for (uint32_t i = knockbacks->count; i-- > 0;) {
        if (head->tick > knockbacks->awaited[i].tick + window && !still_threatens(head, knockbacks->awaited[i].arrow)) {
            knockbacks->awaited[i] = knockbacks->awaited[--knockbacks->count];
            knockbacks->false_count++;
        }
    }
}
