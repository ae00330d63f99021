/* A journal tells a client everything that its player's steps read and that it cannot be sure of by itself. With its
 * own inputs and the journal, it can step from one verified state to the server's next, bit for bit. */
#ifndef ZENO_WIRE_JOURNAL_ENTRY_H
#define ZENO_WIRE_JOURNAL_ENTRY_H

#include "sim/world/command.h"
#include "sim/world/entity.h"
#include "wire/input_message.h"

enum {
    ZENO_MOST_JOURNAL_ENTRIES = 96
};

typedef enum zeno_journal_type {
    ZENO_JOURNAL_STAND_IN, /* the client's input was missing, and `input` took its place */
    ZENO_JOURNAL_JUMP,     /* the step had a jump press; no step without this entry had one */
    ZENO_JOURNAL_SCALE,    /* the player's time scale from this tick on */
    ZENO_JOURNAL_COMMAND,  /* applied after the tick's step */
    ZENO_JOURNAL_PRESSED,  /* the buttons whose presses the game's step was given; none without this entry */
    ZENO_JOURNAL_TOUCH,    /* the game's step was told of this entity, and of none that has no such entry */
    ZENO_JOURNAL_SOLIDS,   /* the step met solids; none without this entry */
} zeno_journal_type;

/* The hash tells a client whether the solids that it knows are those that the server's step read. */
typedef struct zeno_solids_read {
    uint32_t hash;
    zeno_time_scale scale; /* the world's */
    zeno_game_time time;   /* the world's, as the entry's first tick ends */
} zeno_solids_read;

typedef struct zeno_journal_entry {
    zeno_tick tick;
    zeno_journal_type type;
    uint32_t later_ticks; /* for how many more a stand-in, a touch or the solids hold */
    union {
        zeno_packed_input input;
        uint16_t pressed;
        zeno_touch touch;
        zeno_solids_read solids;
        zeno_time_scale scale;
        zeno_command command;
    };
} zeno_journal_entry;

/* The last tick that an entry speaks of. */
static inline zeno_tick zeno_journal_entry_end(const zeno_journal_entry *entry)
{
    return entry->tick + entry->later_ticks;
}

/* Entries go in the order of their first ticks, each counted from the one before. */
void zeno_code_journal_entry(zeno_stream *stream, zeno_journal_entry *entry, zeno_tick previous_tick);

#endif
