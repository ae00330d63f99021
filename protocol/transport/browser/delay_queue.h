/* Messages on their way in one direction, through the link model. On a perfect link each is due at once.
 * A page cannot lose datagrams, so reliable messages are only delayed, and stay in order. */
#ifndef ZENO_TRANSPORT_BROWSER_DELAY_QUEUE_H
#define ZENO_TRANSPORT_BROWSER_DELAY_QUEUE_H

#include "transport/link_model.h"
#include "transport/operations.h"

typedef struct zeno_delayed_message {
    struct zeno_delayed_message *next;
    zeno_nanoseconds due;
    zeno_channel channel;
    size_t size;
    uint8_t bytes[];
} zeno_delayed_message;

typedef struct zeno_delay_queue {
    zeno_link_model model;
    zeno_link_conditions conditions;
    zeno_delayed_message *first; /* in the order in which they are due */
    zeno_nanoseconds last_due[ZENO_CHANNEL_COUNT];
    zeno_send_queue held[ZENO_CHANNEL_COUNT];
} zeno_delay_queue;

/* Returns false if the channel's share is full, or when out of memory. */
bool zeno_delay_queue_add(zeno_delay_queue *queue, zeno_nanoseconds now, zeno_channel channel, const uint8_t *bytes,
                          size_t size);

/* NULL if none is due. The caller frees it. */
zeno_delayed_message *zeno_delay_queue_take(zeno_delay_queue *queue, zeno_nanoseconds now);

zeno_nanoseconds zeno_delay_queue_next_due(const zeno_delay_queue *queue);
void zeno_delay_queue_clear(zeno_delay_queue *queue);

#endif
