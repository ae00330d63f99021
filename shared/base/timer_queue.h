/* A binary heap of timers. They come out earliest first, and in the order they went in when times are equal. A zeroed
 * queue is empty. */
#ifndef ZENO_BASE_TIMER_QUEUE_H
#define ZENO_BASE_TIMER_QUEUE_H

#include "base/duration.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct zeno_timer {
    zeno_nanoseconds due;
    uint64_t order;
    void *item;
    uint32_t tag;
} zeno_timer;

typedef struct zeno_timer_queue {
    zeno_timer *heap;
    size_t count;
    size_t capacity;
    uint64_t next_order;
} zeno_timer_queue;

/* Both return false if memory ran out. Adding cannot fail while the queue holds fewer timers than were reserved. */
bool zeno_timer_queue_reserve(zeno_timer_queue *queue, size_t capacity);
bool zeno_timer_queue_add(zeno_timer_queue *queue, zeno_nanoseconds due, void *item, uint32_t tag);

/* Takes the earliest entry if it is due by `now`. */
bool zeno_timer_queue_take(zeno_timer_queue *queue, zeno_nanoseconds now, zeno_timer *entry);

/* INT64_MAX if the queue is empty. */
zeno_nanoseconds zeno_timer_queue_next(const zeno_timer_queue *queue);

/* The items are the caller's: take them first. */
void zeno_timer_queue_free(zeno_timer_queue *queue);

#endif
