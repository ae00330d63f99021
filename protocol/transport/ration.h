/* A cap on how often one poll does something costly for strangers. When more is asked than the cap, lots are drawn, so
 * that a client whose datagrams always come late in the tick has the same chance as a flood. */
#ifndef ZENO_TRANSPORT_RATION_H
#define ZENO_TRANSPORT_RATION_H

#include "base/random.h"

#include <stdbool.h>

typedef struct zeno_ration {
    uint32_t per_poll;
    uint32_t given;
    uint32_t asked;
    uint32_t asked_last_poll;
    zeno_random lots;
} zeno_ration;

zeno_ration zeno_ration_of(uint32_t per_poll);
void zeno_ration_renew(zeno_ration *ration);
bool zeno_ration_take(zeno_ration *ration);

#endif
