/* A cap on how often one poll does something costly for unknown senders. When more is asked than the cap, requests are
 * picked at random, so that a client whose datagrams always come late in the tick has the same chance as a flood. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_POLL_BUDGET_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_POLL_BUDGET_H

#include "base/random.h"

#include <stdbool.h>

typedef struct zeno_poll_budget {
    uint32_t per_poll;
    uint32_t given;
    uint32_t asked;
    uint32_t asked_last_poll;
    zeno_random random;
} zeno_poll_budget;

zeno_poll_budget zeno_poll_budget_of(uint32_t per_poll);
void zeno_poll_budget_renew(zeno_poll_budget *budget);
bool zeno_poll_budget_take(zeno_poll_budget *budget);

#endif
