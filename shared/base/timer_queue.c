#include "base/timer_queue.h"

#include <stdlib.h>

static bool is_before(const zeno_timer *first, const zeno_timer *second)
{
    return first->due != second->due ? first->due < second->due : first->order < second->order;
}

bool zeno_timer_queue_reserve(zeno_timer_queue *queue, size_t capacity)
{
    if (capacity <= queue->capacity)
        return true;
    zeno_timer *heap = realloc(queue->heap, capacity * sizeof *heap);
    if (!heap)
        return false;
    queue->heap = heap;
    queue->capacity = capacity;
    return true;
}

bool zeno_timer_queue_add(zeno_timer_queue *queue, zeno_nanoseconds due, void *item, uint32_t tag)
{
    if (queue->count == queue->capacity && !zeno_timer_queue_reserve(queue, 2 * queue->capacity + 16))
        return false;

    zeno_timer entry = {.due = due, .order = queue->next_order++, .item = item, .tag = tag};
    size_t place = queue->count++;
    for (; place > 0 && is_before(&entry, &queue->heap[(place - 1) / 2]); place = (place - 1) / 2)
        queue->heap[place] = queue->heap[(place - 1) / 2];
    queue->heap[place] = entry;
    return true;
}

bool zeno_timer_queue_take(zeno_timer_queue *queue, zeno_nanoseconds now, zeno_timer *entry)
{
    if (queue->count == 0 || queue->heap[0].due > now)
        return false;

    *entry = queue->heap[0];
    zeno_timer last = queue->heap[--queue->count];
    size_t place = 0;
    for (size_t child = 1; child < queue->count; child = 2 * place + 1) {
        if (child + 1 < queue->count && is_before(&queue->heap[child + 1], &queue->heap[child]))
            child++;
        if (!is_before(&queue->heap[child], &last))
            break;
        queue->heap[place] = queue->heap[child];
        place = child;
    }
    queue->heap[place] = last;
    return true;
}

zeno_nanoseconds zeno_timer_queue_next(const zeno_timer_queue *queue)
{
    return queue->count > 0 ? queue->heap[0].due : INT64_MAX;
}

void zeno_timer_queue_free(zeno_timer_queue *queue)
{
    free(queue->heap);
    *queue = (zeno_timer_queue){0};
}
