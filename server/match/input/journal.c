#include "match/input/journal.h"

static uint32_t ring_index(const zeno_journal *journal, uint32_t index)
{
    return (journal->first + index) % ZENO_MOST_JOURNAL_ENTRIES;
}

void zeno_journal_reset(zeno_journal *journal, zeno_tick tick)
{
    *journal = (zeno_journal){.start = tick, .scale = UINT32_MAX, .entries = journal->entries};
}

void zeno_journal_forget_through(zeno_journal *journal, zeno_tick tick)
{
    if (tick > journal->start)
        journal->start = tick;
    while (journal->count > 0 && zeno_journal_entry_end(&journal->entries[journal->first]) <= tick) {
        journal->first = ring_index(journal, 1);
        journal->count--;
    }
    if (journal->count == 0)
        journal->first = 0; /* A quiet journal stays within a few cache lines. */
}

void zeno_journal_append(zeno_journal *journal, zeno_journal_entry entry)
{
    if (journal->count == ZENO_MOST_JOURNAL_ENTRIES)
        zeno_journal_forget_through(journal, zeno_journal_entry_end(&journal->entries[journal->first]));
    journal->entries[ring_index(journal, journal->count++)] = entry;
}

void zeno_journal_note_stand_in(zeno_journal *journal, zeno_tick tick, zeno_packed_move move)
{
    if (journal->count > 0) {
        zeno_journal_entry *last = &journal->entries[ring_index(journal, journal->count - 1)];
        if (last->type == ZENO_JOURNAL_STAND_IN && zeno_journal_entry_end(last) == tick - 1 &&
            zeno_packed_move_equal(last->stand_in.move, move)) {
            last->stand_in.tick_count++;
            return;
        }
    }
    zeno_journal_append(journal,
                        (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_STAND_IN, .stand_in = {move, 1}});
}

void zeno_journal_note_scale(zeno_journal *journal, zeno_tick tick, zeno_time_scale scale)
{
    if (scale != journal->scale)
        zeno_journal_append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_SCALE, .scale = scale});
    journal->scale = scale;
}

zeno_tick zeno_journal_copy(const zeno_journal *journal, uint32_t count, zeno_journal_entry *entries)
{
    uint32_t skipped = journal->count - count;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = journal->entries[ring_index(journal, skipped + i)];
    if (skipped == 0)
        return journal->start;
    zeno_tick last_skipped = zeno_journal_entry_end(&journal->entries[ring_index(journal, skipped - 1)]);
    return last_skipped > journal->start ? last_skipped : journal->start;
}
