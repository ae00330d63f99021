#include "transport/browser/delay_queue.h"

#include <stdlib.h>
#include <string.h>

static bool insert(zeno_delay_queue *queue, zeno_nanoseconds due, zeno_channel channel, const uint8_t *bytes,
                   size_t size)
{
    bool has_room = zeno_send_queue_has_room(&queue->held[channel], channel, size);
    zeno_delayed_message *message = has_room ? malloc(sizeof *message + size) : NULL;
    if (message == NULL)
        return false;
    zeno_delayed_message **link = &queue->first;
    while (*link != NULL && (*link)->due <= due)
        link = &(*link)->next;
    *message = (zeno_delayed_message){.next = *link, .due = due, .channel = channel, .size = size};
    memcpy(message->bytes, bytes, size);
    *link = message;
    zeno_send_queue_add(&queue->held[channel], size);
    return true;
}

bool zeno_delay_queue_add(zeno_delay_queue *queue, zeno_nanoseconds now, zeno_channel channel, const uint8_t *bytes,
                          size_t size)
{
    if (channel != ZENO_CHANNEL_UNRELIABLE) {
        zeno_nanoseconds due = now + (zeno_nanoseconds)(queue->conditions.latency_ms / 2.0 * ZENO_MILLISECOND);
        if (due > queue->last_due[channel])
            queue->last_due[channel] = due;
        return insert(queue, queue->last_due[channel], channel, bytes, size);
    }
    /* SCTP discards a datagram's second copy. */
    zeno_link_fate fate = zeno_link_model_pass(&queue->model, &queue->conditions, size);
    return fate.copies == 0 || insert(queue, now + fate.delays[0], channel, bytes, size);
}

zeno_delayed_message *zeno_delay_queue_take(zeno_delay_queue *queue, zeno_nanoseconds now)
{
    zeno_delayed_message *message = queue->first;
    if (message == NULL || message->due > now)
        return NULL;
    queue->first = message->next;
    zeno_send_queue_remove(&queue->held[message->channel], message->size);
    return message;
}

zeno_nanoseconds zeno_delay_queue_next_due(const zeno_delay_queue *queue)
{
    return queue->first != NULL ? queue->first->due : INT64_MAX;
}

void zeno_delay_queue_clear(zeno_delay_queue *queue)
{
    while (queue->first != NULL)
        free(zeno_delay_queue_take(queue, INT64_MAX));
}
