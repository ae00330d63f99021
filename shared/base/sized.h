/* Structs of the public API that start with their size, a uint32_t that the caller sets. */
#ifndef ZENO_BASE_SIZED_H
#define ZENO_BASE_SIZED_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Fills in the caller's struct from ours, as far as both reach. Returns false if it is NULL or its size is not set. */
static inline bool zeno_sized_copy(void *target, const void *source, size_t size)
{
    uint32_t room = 0;
    if (target != NULL)
        memcpy(&room, target, sizeof room);
    if (room <= sizeof room)
        return false;
    memcpy((char *)target + sizeof room, (const char *)source + sizeof room, (room < size ? room : size) - sizeof room);
    return true;
}

#endif
