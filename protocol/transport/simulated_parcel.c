#include "transport/simulated_parts.h"

#include <stdlib.h>

void *zeno_simulated_allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        abort();
    return memory;
}

zeno_parcel *zeno_parcel_create(zeno_simulated_link *link, zeno_side from, zeno_parcel_kind kind, size_t size)
{
    zeno_parcel *parcel = zeno_simulated_allocate(sizeof *parcel + size);
    parcel->link = link;
    parcel->from = from;
    parcel->kind = kind;
    parcel->size = size;
    parcel->references = 1;
    return parcel;
}

void zeno_parcel_release(zeno_parcel *parcel)
{
    if (--parcel->references == 0)
        free(parcel);
}

void zeno_parcel_list_add(zeno_parcel_list *list, zeno_parcel *parcel)
{
    parcel->next = NULL;
    if (list->first)
        list->last->next = parcel;
    else
        list->first = parcel;
    list->last = parcel;
}

zeno_parcel *zeno_parcel_list_take(zeno_parcel_list *list)
{
    zeno_parcel *parcel = list->first;
    if (parcel)
        list->first = parcel->next;
    return parcel;
}

void zeno_parcel_list_clear(zeno_parcel_list *list)
{
    while (list->first)
        zeno_parcel_release(zeno_parcel_list_take(list));
}
