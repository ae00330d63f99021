#include "match/input/journal.h"

#include <string.h>

void zeno_journal_reset(zeno_journal *journal, zeno_tick tick)
{
    *journal = (zeno_journal){.start = tick, .scale = UINT32_MAX, .entries = journal->entries};
}

void zeno_journal_forget_through(zeno_journal *journal, zeno_tick tick)
{
    if (tick > journal->start)
        journal->start = tick;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < journal->count; i++)
        if (zeno_journal_entry_end(&journal->entries[i]) > tick)
            journal->entries[kept++] = journal->entries[i];
    journal->count = kept;
}

void zeno_journal_append(zeno_journal *journal, zeno_journal_entry entry)
{
    if (journal->count == ZENO_MOST_JOURNAL_ENTRIES)
        zeno_journal_forget_through(journal, zeno_journal_entry_end(&journal->entries[0]));
    journal->entries[journal->count++] = entry;
}

static bool goes_on_as(const zeno_journal_entry *earlier, const zeno_journal_entry *entry)
{
    if (entry->type == ZENO_JOURNAL_SOLIDS)
        return earlier->solids.hash == entry->solids.hash && earlier->solids.scale == entry->solids.scale;
    return entry->type == ZENO_JOURNAL_TOUCH ? zeno_touch_equal(&earlier->touch, &entry->touch)
                                             : zeno_packed_input_equal(earlier->input, entry->input);
}

/* Lengthens an entry that says the same up to the tick before, if there is one. */
static void extend_or_append(zeno_journal *journal, zeno_journal_entry entry)
{
    for (uint32_t i = journal->count; i-- > 0;) {
        zeno_journal_entry *earlier = &journal->entries[i];
        if (earlier->type == entry.type && zeno_journal_entry_end(earlier) == entry.tick - 1 &&
            goes_on_as(earlier, &entry)) {
            earlier->later_ticks++;
            return;
        }
    }
    zeno_journal_append(journal, entry);
}

void zeno_journal_note_stand_in(zeno_journal *journal, zeno_tick tick, zeno_packed_input input)
{
    extend_or_append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_STAND_IN, .input = input});
}

void zeno_journal_note_touch(zeno_journal *journal, zeno_tick tick, const zeno_touch *touch)
{
    extend_or_append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_TOUCH, .touch = *touch});
}

void zeno_journal_note_solids(zeno_journal *journal, zeno_tick tick, zeno_solids_read solids)
{
    extend_or_append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_SOLIDS, .solids = solids});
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
    memcpy(entries, journal->entries + skipped, count * sizeof *entries);
    zeno_tick start = journal->start;
    for (uint32_t i = 0; i < skipped; i++)
        if (zeno_journal_entry_end(&journal->entries[i]) > start)
            start = zeno_journal_entry_end(&journal->entries[i]);
    return start;
}
