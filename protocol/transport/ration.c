#include "transport/ration.h"

#include <sodium.h>

zeno_ration zeno_ration_of(uint32_t per_poll)
{
    zeno_ration ration = {.per_poll = per_poll};
    randombytes_buf(&ration.lots, sizeof ration.lots);
    return ration;
}

void zeno_ration_renew(zeno_ration *ration)
{
    ration->asked_last_poll = ration->asked;
    ration->asked = 0;
    ration->given = 0;
}

bool zeno_ration_take(zeno_ration *ration)
{
    ration->asked++;
    if (ration->given == ration->per_poll)
        return false;
    if (ration->asked_last_poll > ration->per_poll &&
        zeno_random_below(&ration->lots, ration->asked_last_poll) >= ration->per_poll)
        return false;
    ration->given++;
    return true;
}
