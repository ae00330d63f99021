/* Finds the known name that a mistyped one was most likely meant to be. */
#ifndef ZENO_PROGRAM_SPELLING_H
#define ZENO_PROGRAM_SPELLING_H

#include <stddef.h>

/* Set `typed` and leave the rest zeroed. */
typedef struct zeno_spelling {
    const char *typed;
    const char *nearest; /* NULL while no name is near enough */
    size_t distance;
} zeno_spelling;

void zeno_spelling_consider(zeno_spelling *spelling, const char *name);

#endif
