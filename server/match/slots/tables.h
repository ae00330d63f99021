/* The zeroed arrays that a match takes at its start. They are checked once, and freed together. */
#ifndef ZENO_MATCH_TABLES_H
#define ZENO_MATCH_TABLES_H

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct zeno_tables {
    bool out_of_memory;
    size_t count;
    void *taken[32];
} zeno_tables;

static inline void *zeno_tables_take(zeno_tables *tables, size_t count, size_t size)
{
    assert(tables->count < sizeof tables->taken / sizeof *tables->taken);
    void *table = tables->taken[tables->count++] = calloc(count, size);
    tables->out_of_memory |= table == NULL;
    return table;
}

static inline void zeno_tables_free(zeno_tables *tables)
{
    while (tables->count > 0)
        free(tables->taken[--tables->count]);
}

#endif
