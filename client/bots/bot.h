/* One bot: a brain that senses and acts through the client library's public header, as a game would. */
#ifndef ZENO_BOTS_BOT_H
#define ZENO_BOTS_BOT_H

#include "base/duration.h"
#include "brains/brain.h"
#include "player/totals.h"

/* Where each of this process's bots is, for those that do not predict and so see nobody. The id of a bot that is no
 * target is ZENO_NO_PLAYER. */
typedef struct zeno_roster {
    zeno_sighting *sightings;
    uint32_t count;
} zeno_roster;

typedef struct zeno_bot {
    uint32_t index; /* in the roster */
    struct zeno_swarm *swarm;
    zeno_roster *roster;
    bool predicts;
    zeno_brain brain;
    zeno_client *client;
    zeno_client_watch watch;
    zeno_nanoseconds replaced_at; /* once it has left to make way for another; 0 before */
} zeno_bot;

/* A client's `before_tick`, with the bot as its context. */
void zeno_bot_play_tick(void *context, zeno_client *client, uint64_t tick);

#endif
