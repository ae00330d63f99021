#include "admin/census.h"

const char *const ZENO_ATTENDANCE_NAMES[ZENO_ATTENDANCE_COUNT] = {
    [ZENO_ATTENDANCE_PLAYING] = "playing",   [ZENO_ATTENDANCE_LOADING] = "loading",
    [ZENO_ATTENDANCE_WATCHING] = "watching", [ZENO_ATTENDANCE_AWAY] = "away",
    [ZENO_ATTENDANCE_BOT] = "bot",
};

zeno_attendance zeno_attendance_of(const zeno_slot_info *occupant)
{
    if (occupant->is_bot)
        return ZENO_ATTENDANCE_BOT;
    if (!occupant->is_connected)
        return ZENO_ATTENDANCE_AWAY;
    if (occupant->is_spectator)
        return ZENO_ATTENDANCE_WATCHING;
    return occupant->player != NULL ? ZENO_ATTENDANCE_PLAYING : ZENO_ATTENDANCE_LOADING;
}

zeno_census zeno_census_take(const zeno_match *match)
{
    zeno_census census = {0};
    uint32_t places = zeno_match_settings(match)->max_players;
    for (uint32_t id = 0; id < places; id++) {
        zeno_slot_info occupant;
        if (zeno_match_slot_info(match, id, &occupant))
            census.counts[zeno_attendance_of(&occupant)]++;
    }
    return census;
}

uint32_t zeno_census_clients(const zeno_match *match)
{
    return zeno_match_count(match)->players - zeno_match_settings(match)->bots;
}
