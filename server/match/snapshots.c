/* Works out what all receivers share on this tick, and serves those who are due a snapshot. */
#include "match/state.h"

#include "base/prefetch.h"

#include <string.h>

static void paint_portraits(zeno_match *match)
{
    const zeno_world *world = match->world;
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        const zeno_player *player = &world->players[id];
        zeno_portrait *portrait = &match->portraits[id];
        zeno_record record = zeno_record_of(id, player);
        zeno_record_write(&record, match->position_bits, portrait->record);
        zeno_standing standing = zeno_standing_of(player);
        if (memcmp(&portrait->standing, &standing, sizeof standing) != 0) {
            portrait->standing = standing;
            portrait->stamp.version++;
            zeno_profile_changes_note(&match->profile_changes, id);
        }
    }
}

static void locate_arrows(zeno_match *match)
{
    const zeno_world *world = match->world;
    for (uint32_t i = 0; i < world->flying_count; i++)
        match->arrow_places[i] = zeno_position_offset((zeno_position){0}, world->arrows[world->flying[i]].position);
}

static void serve(zeno_match *match, zeno_player_id id, int64_t number)
{
    size_t notice_bytes = zeno_notices_send(match, id, number);
    if (match->seats[id].is_served)
        zeno_snapshot_send(match, id, number, notice_bytes);
}

/* A spectator has a spot only while they are served, so nobody else finds them. */
static void serve_spectator(zeno_match *match, zeno_player_id id, int64_t number)
{
    zeno_viewpoint *viewpoint = &match->seats[id].viewpoint;
    zeno_spot *spots = match->interest->spots;
    if (zeno_world_player(match->world, viewpoint->followed) != NULL)
        viewpoint->position = spots[viewpoint->followed].position;
    zeno_spot nowhere = spots[id];
    spots[id].position = viewpoint->position;
    serve(match, id, number);
    spots[id] = nowhere;
}

void zeno_match_shed(zeno_match *match, zeno_shedding shedding)
{
    match->interest->shedding = shedding;
}

/* Returns the first client from this id on who is due a snapshot, or the seat limit. */
static zeno_player_id next_due(const zeno_match *match, uint32_t id, int64_t *number)
{
    const zeno_world *world = match->world;
    uint32_t rate = match->settings.snapshot_rate;
    uint32_t stride = match->interest->shedding.skipped_snapshots + 1;
    for (; id < match->seat_limit; id++) {
        *number = zeno_snapshot_number(world->tick, (zeno_player_id)id, rate, world->rules.tick_rate);
        if (*number != zeno_snapshot_number(world->tick - 1, (zeno_player_id)id, rate, world->rules.tick_rate) &&
            match->seats[id].is_served && (stride == 1 || *number % stride == 0))
            break;
    }
    return (zeno_player_id)id;
}

static void prefetch_receiver(const zeno_match *match, zeno_player_id id)
{
    const zeno_receiver_sets *sets = &match->receiver_sets[id];
    zeno_prefetch(&sets->view, offsetof(zeno_view, in_view) + match->seat_limit / 8);
    zeno_prefetch(&sets->settled, offsetof(zeno_settled_profiles, players) + match->seat_limit / 8);
    zeno_prefetch(&match->seats[id], sizeof *match->seats);
    zeno_prefetch(&match->world->players[id].body, sizeof(zeno_body));
    if (match->world->flying_count > 0)
        zeno_prefetch(match->seats[id].receiver.arrows, match->receiver_sizes.arrows / 8);
}

void zeno_snapshots_send(zeno_match *match)
{
    if (match->counters.players == match->settings.bots)
        return;
    paint_portraits(match);
    locate_arrows(match);
    zeno_interest_update(match->interest, match->world);
    int64_t next_number = 0;
    for (zeno_player_id next = next_due(match, 0, &next_number); next < match->seat_limit;) {
        zeno_player_id id = next;
        int64_t number = next_number;
        next = next_due(match, id + 1U, &next_number);
        if (next < match->seat_limit)
            prefetch_receiver(match, next);
        if (match->seats[id].is_spectator)
            serve_spectator(match, id, number);
        else
            serve(match, id, number);
    }
    zeno_profile_changes_end_round(&match->profile_changes);
}
