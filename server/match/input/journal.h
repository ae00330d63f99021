/* The server's side of one player's journal (see wire/journal_entry.h): entries are kept until the client has verified
 * the tick that they speak of, or until newer ones need the space. */
#ifndef ZENO_MATCH_JOURNAL_H
#define ZENO_MATCH_JOURNAL_H

#include "wire/journal_entry.h"

typedef struct zeno_journal {
    zeno_tick start; /* every entry that speaks of a later tick is here */
    zeno_time_scale scale;
    uint32_t count;
    zeno_journal_entry *entries; /* ZENO_MOST_JOURNAL_ENTRIES of them, which the owner provides */
} zeno_journal;

void zeno_journal_reset(zeno_journal *journal, zeno_tick tick);

void zeno_journal_append(zeno_journal *journal, zeno_journal_entry entry);

/* These four append only what the latest entries do not say already. */
void zeno_journal_note_stand_in(zeno_journal *journal, zeno_tick tick, zeno_packed_input input);
void zeno_journal_note_touch(zeno_journal *journal, zeno_tick tick, const zeno_touch *touch);
void zeno_journal_note_solids(zeno_journal *journal, zeno_tick tick, zeno_solids_read solids);
void zeno_journal_note_scale(zeno_journal *journal, zeno_tick tick, zeno_time_scale scale);

void zeno_journal_forget_through(zeno_journal *journal, zeno_tick tick);

/* Copies the newest `count` entries, oldest first, and returns the tick after which those are all there is. */
zeno_tick zeno_journal_copy(const zeno_journal *journal, uint32_t count, zeno_journal_entry *entries);

#endif
