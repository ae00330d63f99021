#include "admin/stats/slot_counts.h"

const char *const ZENO_SLOT_STATUS_NAMES[ZENO_SLOT_STATUS_COUNT] = {
    [ZENO_SLOT_STATUS_PLAYING] = "playing",   [ZENO_SLOT_STATUS_LOADING] = "loading",
    [ZENO_SLOT_STATUS_WATCHING] = "watching", [ZENO_SLOT_STATUS_AWAY] = "away",
    [ZENO_SLOT_STATUS_BOT] = "bot",
};

zeno_slot_status zeno_slot_status_of(const zeno_slot_info *slot)
{
    if (slot->is_bot)
        return ZENO_SLOT_STATUS_BOT;
    if (!slot->is_connected)
        return ZENO_SLOT_STATUS_AWAY;
    if (slot->is_spectator)
        return ZENO_SLOT_STATUS_WATCHING;
    return slot->player != NULL ? ZENO_SLOT_STATUS_PLAYING : ZENO_SLOT_STATUS_LOADING;
}

zeno_slot_counts zeno_count_slots(const zeno_match *match)
{
    zeno_slot_counts slots = {0};
    uint32_t slot_count = zeno_match_settings(match)->max_players;
    for (uint32_t id = 0; id < slot_count; id++) {
        zeno_slot_info slot;
        if (zeno_match_slot_info(match, id, &slot))
            slots.counts[zeno_slot_status_of(&slot)]++;
    }
    return slots;
}

uint32_t zeno_count_clients(const zeno_match *match)
{
    return zeno_match_count(match)->players - zeno_match_settings(match)->bots;
}
