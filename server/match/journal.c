#include "match/journal.h"

static uint32_t place_of(const zeno_journal *journal, uint32_t index)
{
    return (journal->first + index) % ZENO_MOST_JOURNAL_ENTRIES;
}

void zeno_journal_reset(zeno_journal *journal, zeno_tick tick)
{
    journal->start = tick;
    journal->scale = UINT32_MAX;
    journal->first = 0;
    journal->count = 0;
}

void zeno_journal_forget_through(zeno_journal *journal, zeno_tick tick)
{
    if (tick > journal->start)
        journal->start = tick;
    while (journal->count > 0 && zeno_journal_entry_end(&journal->entries[journal->first]) <= tick) {
        journal->first = place_of(journal, 1);
        journal->count--;
    }
    if (journal->count == 0)
        journal->first = 0; /* A quiet journal stays within a few cache lines. */
}

static void append(zeno_journal *journal, zeno_journal_entry entry)
{
    if (journal->count == ZENO_MOST_JOURNAL_ENTRIES)
        zeno_journal_forget_through(journal, zeno_journal_entry_end(&journal->entries[journal->first]));
    journal->entries[place_of(journal, journal->count++)] = entry;
}

void zeno_journal_note_stand_in(zeno_journal *journal, zeno_tick tick, zeno_packed_move move)
{
    if (journal->count > 0) {
        zeno_journal_entry *last = &journal->entries[place_of(journal, journal->count - 1)];
        if (last->type == ZENO_JOURNAL_STAND_IN && zeno_journal_entry_end(last) == tick - 1 &&
            zeno_packed_move_equal(last->stand_in.move, move)) {
            last->stand_in.tick_count++;
            return;
        }
    }
    append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_STAND_IN, .stand_in = {move, 1}});
}

void zeno_journal_note_jump(zeno_journal *journal, zeno_tick tick)
{
    append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_JUMP});
}

void zeno_journal_note_scale(zeno_journal *journal, zeno_tick tick, zeno_time_scale scale)
{
    if (scale != journal->scale)
        append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_SCALE, .scale = scale});
    journal->scale = scale;
}

void zeno_journal_note_command(zeno_journal *journal, zeno_tick tick, const zeno_command *command)
{
    append(journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_COMMAND, .command = *command});
}

zeno_tick zeno_journal_copy(const zeno_journal *journal, uint32_t count, zeno_journal_entry *entries)
{
    uint32_t skipped = journal->count - count;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = journal->entries[place_of(journal, skipped + i)];
    if (skipped == 0)
        return journal->start;
    zeno_tick last_skipped = zeno_journal_entry_end(&journal->entries[place_of(journal, skipped - 1)]);
    return last_skipped > journal->start ? last_skipped : journal->start;
}
