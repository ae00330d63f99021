#include "transport/udp/enet_clock.h"

/* These are all the times that decide a resend or a timeout. */
static void move_times(ENetPeer *link, enet_uint32 change)
{
    link->nextTimeout += change;
    if (link->earliestTimeout != 0)
        link->earliestTimeout += change;
    ENetList *sent = &link->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent); node = enet_list_next(node))
        ((ENetOutgoingCommand *)node)->sentTime += change;
}

void zeno_enet_clock_follow(zeno_endpoint *endpoint)
{
    enet_uint32 change = enet_time_get() - zeno_enet_clock_now(endpoint);
    if (change == 0)
        return;
    endpoint->clock_lead += change;
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        move_times(&endpoint->host->peers[peer], change);
}
