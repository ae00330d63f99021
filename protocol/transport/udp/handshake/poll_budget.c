#include "transport/udp/handshake/poll_budget.h"

#include <sodium.h>

zeno_poll_budget zeno_poll_budget_of(uint32_t per_poll)
{
    zeno_poll_budget budget = {.per_poll = per_poll};
    randombytes_buf(&budget.random, sizeof budget.random);
    return budget;
}

void zeno_poll_budget_renew(zeno_poll_budget *budget)
{
    budget->asked_last_poll = budget->asked;
    budget->asked = 0;
    budget->given = 0;
}

bool zeno_poll_budget_take(zeno_poll_budget *budget)
{
    budget->asked++;
    if (budget->given == budget->per_poll)
        return false;
    if (budget->asked_last_poll > budget->per_poll &&
        zeno_random_below(&budget->random, budget->asked_last_poll) >= budget->per_poll)
        return false;
    budget->given++;
    return true;
}
