/* Things that wait for a time. They come out earliest first, and in the order they went in when times are equal.
 * A zeroed queue is empty. */
#ifndef ZENO_TRANSPORT_DUE_QUEUE_H
#define ZENO_TRANSPORT_DUE_QUEUE_H

#include "base/duration.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct zeno_due_entry {
    zeno_nanoseconds due;
    uint64_t order;
    void *item;
    uint32_t tag;
} zeno_due_entry;

typedef struct zeno_due_queue {
    zeno_due_entry *heap;
    size_t count;
    size_t capacity;
    uint64_t next_order;
} zeno_due_queue;

/* Returns false if memory ran out. */
bool zeno_due_queue_add(zeno_due_queue *queue, zeno_nanoseconds due, void *item, uint32_t tag);

/* Takes the earliest entry if it is due by `now`. */
bool zeno_due_queue_take(zeno_due_queue *queue, zeno_nanoseconds now, zeno_due_entry *entry);

/* INT64_MAX if the queue is empty. */
zeno_nanoseconds zeno_due_queue_next(const zeno_due_queue *queue);

/* The items are the caller's: take them first. */
void zeno_due_queue_free(zeno_due_queue *queue);

#endif
