#include "transport/simulated/internal.h"

#include <stdlib.h>

void *zeno_simulated_allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        abort();
    return memory;
}

zeno_simulated_packet *zeno_simulated_packet_create(zeno_simulated_link *link, zeno_side from,
                                                    zeno_simulated_packet_kind kind, size_t size)
{
    zeno_simulated_packet *packet = zeno_simulated_allocate(sizeof *packet + size);
    packet->link = link;
    packet->from = from;
    packet->kind = kind;
    packet->size = size;
    packet->references = 1;
    return packet;
}

void zeno_simulated_packet_release(zeno_simulated_packet *packet)
{
    if (--packet->references == 0)
        free(packet);
}

void zeno_simulated_packet_list_add(zeno_simulated_packet_list *list, zeno_simulated_packet *packet)
{
    packet->next = NULL;
    if (list->first)
        list->last->next = packet;
    else
        list->first = packet;
    list->last = packet;
}

zeno_simulated_packet *zeno_simulated_packet_list_take(zeno_simulated_packet_list *list)
{
    zeno_simulated_packet *packet = list->first;
    if (packet)
        list->first = packet->next;
    return packet;
}

void zeno_simulated_packet_list_clear(zeno_simulated_packet_list *list)
{
    while (list->first)
        zeno_simulated_packet_release(zeno_simulated_packet_list_take(list));
}
