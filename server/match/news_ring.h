/* The latest events, in a ring that each receiver reads at its own pace. A receiver's work follows what concerns it,
 * and not how much has happened: of a burst it reads only the end, and is led by links to the rest of what it needs. */
#ifndef ZENO_MATCH_NEWS_RING_H
#define ZENO_MATCH_NEWS_RING_H

#include "wire/event_message.h"

/* Items are numbered from 1. */
typedef uint64_t zeno_news_number;

typedef struct zeno_news_item {
    zeno_vector place;
    uint16_t arrow_slot;
    zeno_wire_event notice;
    zeno_news_number earlier[2]; /* about the notice's `player`, and about its `other` */
} zeno_news_item;

typedef struct zeno_news {
    uint32_t capacity; /* a power of two */
    uint32_t player_capacity;
    uint32_t arrow_capacity;
    zeno_news_number count;
    zeno_news_item *items;
    zeno_news_number *latest_about; /* by player */
    zeno_news_number *latest_end;   /* by arrow slot */
    zeno_news_number *picks;
} zeno_news;

/* Close the ring whether or not this succeeds. */
bool zeno_news_open(zeno_news *news, uint32_t player_capacity, uint32_t arrow_capacity);
void zeno_news_close(zeno_news *news);

void zeno_news_add(zeno_news *news, zeno_news_item item);

/* Fills `picks`, in order, with the items after `last_read` that are worth a look, and returns how many there are:
 * those about the player, the ends of the arrows whose slots are set in `known_arrows`, and the latest of the rest. */
uint32_t zeno_news_pick(zeno_news *news, zeno_news_number last_read, zeno_player_id player,
                        const uint64_t *known_arrows);

static inline zeno_news_item *zeno_news_at(const zeno_news *news, zeno_news_number number)
{
    return &news->items[number & (news->capacity - 1)];
}

#endif
