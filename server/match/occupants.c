/* What a host may know of those who hold the places, and do to them. */
#include "match/state.h"

static bool is_taken(const zeno_match *match, uint32_t id)
{
    return id < match->seat_limit && match->seats[id].taken;
}

bool zeno_match_slot_info(const zeno_match *match, uint32_t id, zeno_slot_info *occupant)
{
    if (!is_taken(match, id))
        return false;
    const zeno_seat *seat = &match->seats[id];
    *occupant = (zeno_slot_info){
        .name = seat->name,
        .identity = seat->pass.identity,
        .is_bot = seat->is_bot,
        .is_spectator = seat->is_spectator,
        .is_connected = seat->peer != ZENO_NO_PEER,
        .host = seat->host,
        /* An acknowledgement is read on the tick after the one during which it came. */
        .round_trip_ms =
            fmaxf(seat->inputs.round_trip_ticks - 1.0f, 0.0f) * 1000.0f / (float)match->world->rules.tick_rate,
        .held_for = seat->taken_at != 0 ? match->now - seat->taken_at : 0,
        .player = zeno_world_player(match->world, (zeno_player_id)id),
    };
    return true;
}

bool zeno_match_kick(zeno_match *match, uint32_t id, const char *reason, zeno_error *error)
{
    if (!is_taken(match, id))
        return zeno_fail(error, "there is no player %u", id);
    const zeno_seat *seat = &match->seats[id];
    if (seat->is_bot)
        return zeno_fail(error, "player %u is one of the server's own bots; the setting `bots` says how many", id);
    if (seat->peer != ZENO_NO_PEER)
        zeno_connection_end(match, seat->peer, ZENO_FAREWELL_DROPPED, "%s", reason);
    else
        zeno_seat_free(match, (zeno_player_id)id);
    return true;
}
