#include "transport/due_queue.h"

#include <stdlib.h>

static bool is_before(const zeno_due_entry *first, const zeno_due_entry *second)
{
    return first->due != second->due ? first->due < second->due : first->order < second->order;
}

static bool grow(zeno_due_queue *queue)
{
    size_t capacity = queue->capacity ? 2 * queue->capacity : 16;
    zeno_due_entry *heap = realloc(queue->heap, capacity * sizeof *heap);
    if (!heap)
        return false;
    queue->heap = heap;
    queue->capacity = capacity;
    return true;
}

bool zeno_due_queue_add(zeno_due_queue *queue, zeno_nanoseconds due, void *item, uint32_t tag)
{
    if (queue->count == queue->capacity && !grow(queue))
        return false;

    zeno_due_entry entry = {.due = due, .order = queue->next_order++, .item = item, .tag = tag};
    size_t place = queue->count++;
    for (; place > 0 && is_before(&entry, &queue->heap[(place - 1) / 2]); place = (place - 1) / 2)
        queue->heap[place] = queue->heap[(place - 1) / 2];
    queue->heap[place] = entry;
    return true;
}

bool zeno_due_queue_take(zeno_due_queue *queue, zeno_nanoseconds now, zeno_due_entry *entry)
{
    if (queue->count == 0 || queue->heap[0].due > now)
        return false;

    *entry = queue->heap[0];
    zeno_due_entry last = queue->heap[--queue->count];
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

zeno_nanoseconds zeno_due_queue_next(const zeno_due_queue *queue)
{
    return queue->count > 0 ? queue->heap[0].due : INT64_MAX;
}

void zeno_due_queue_free(zeno_due_queue *queue)
{
    free(queue->heap);
    *queue = (zeno_due_queue){0};
}
