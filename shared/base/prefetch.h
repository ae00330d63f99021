/* With thousands of players, each one's state has left the processor's cache by the time its turn comes again. */
#ifndef ZENO_BASE_PREFETCH_H
#define ZENO_BASE_PREFETCH_H

#include <stddef.h>

enum {
    ZENO_CACHE_LINE_BYTES = 64
};

static inline void zeno_prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += ZENO_CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
    /* GCC takes a function that only prefetches for one that does nothing, and drops the calls to it. */
    __asm__ volatile("");
}

#endif
