/* A match has one world, with its game mode, for each map that it plays. */
#include "match/state.h"

void zeno_worlds_end(zeno_match *match)
{
    zeno_referee_destroy(match->referee);
    zeno_world_destroy(match->world);
}

bool zeno_worlds_begin(zeno_match *match, const zeno_map *map, zeno_error *error)
{
    const zeno_world *old = match->world;
    zeno_world *world = zeno_world_create(&(zeno_world_options){
        .collision = map->collision,
        .rules = old != NULL ? &old->rules : &match->settings.rules,
        .player_capacity = match->receiver_sizes.players,
        .arrow_capacity = match->receiver_sizes.arrows,
        .start_tick = old != NULL ? old->tick : match->options.start_tick,
    });
    if (world == NULL)
        return zeno_fail(error, "out of memory for %u players; lower max_players", match->settings.max_players);
    zeno_referee_options judging = {
        .mode = match->options.mode,
        .world = world,
        .map = map,
        .map_number = old != NULL ? match->map_number + 1 : 0,
        .config = match->options.mode_config,
        .host = zeno_mode_host_of(match),
    };
    zeno_referee *referee = zeno_referee_create(&judging, error);
    if (referee == NULL) {
        zeno_world_destroy(world);
        return false;
    }
    zeno_worlds_end(match);
    match->world = world;
    match->referee = referee;
    match->options.map = map;
    match->map_number = judging.map_number;
    match->map_edition = (uint8_t)judging.map_number;
    match->wants_map = false;
    ZENO_NOTIFY(&match->options.observer, began, world, map);
    return true;
}

bool zeno_match_change_map(zeno_match *match, const zeno_map *map, zeno_error *error)
{
    zeno_command keep_scale = {ZENO_COMMAND_TIME_SCALE, .source = ZENO_NO_PLAYER,
                               .number = (int32_t)match->world->timeline.base};
    if (!zeno_worlds_begin(match, map, error))
        return false;
    if (keep_scale.number != ZENO_FULL_SPEED)
        zeno_world_queue(match->world, &keep_scale);
    for (zeno_player_id id = 0; id < match->seat_limit; id++) {
        zeno_seat *seat = &match->seats[id];
        seat->is_served = false;
        if (seat->is_bot)
            zeno_seat_enter_world(match, id);
        else if (seat->peer != ZENO_NO_PEER)
            zeno_welcome_to_seat(match, seat->peer, id, true);
    }
    return true;
}
