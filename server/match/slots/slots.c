#include "match/slots/slots.h"

#include "base/text.h"

#include <stdio.h>

zeno_player_id zeno_slots_take(zeno_slots *slots, const char *name, zeno_nanoseconds now)
{
    zeno_player_id id = 0;
    while (slots->by_id[id].taken)
        id++;
    if (id == slots->limit)
        slots->limit++;

    zeno_slot *slot = &slots->by_id[id];
    *slot = (zeno_slot){.taken = true, .peer = ZENO_NO_PEER, .taken_at = now, .viewpoint.followed = ZENO_NO_PLAYER};
    slot->generation = ++slots->counters.slots_taken;
    if (name[0] != '\0')
        zeno_text_copy_plain(slot->name, sizeof slot->name, name);
    else
        (void)snprintf(slot->name, sizeof slot->name, "player %u", id);

    if (++slots->counters.players > slots->counters.players_peak)
        slots->counters.players_peak = slots->counters.players;
    return id;
}

void zeno_slots_free(zeno_slots *slots, zeno_player_id id)
{
    zeno_slot *slot = &slots->by_id[id];
    slot->taken = slot->is_served = false;
    slot->peer = ZENO_NO_PEER;
    slots->counters.players--;
}

zeno_slot *zeno_slots_find(const zeno_slots *slots, uint32_t id)
{
    return id < slots->limit && slots->by_id[id].taken ? &slots->by_id[id] : NULL;
}
