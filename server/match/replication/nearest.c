/* Finds the players who are nearest to a receiver, on a fine grid, or nearest to the receiver's crosshair. */
#include "match/replication/interest.h"

#include "base/min_max.h"
#include "sim/angle.h"
#include "wire/snapshot.h"

#include <float.h>

enum {
    MOST_GUESSES = 10
};

#define FINE_CELL_SIZE 1.5f

/* Of 12 degrees. An arrow at 40 m/s must lead a runner by nearly that. */
#define CROSSHAIR_COSINE 0.978f

/* It stops short where players stand so close that any dozen of them is as near as another. */
bool zeno_interest_find_neighbours(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver, float reach,
                                   zeno_neighbours *found)
{
    if (!interest->fine_is_filled)
        zeno_spatial_grid_fill(&interest->fine, FINE_CELL_SIZE, interest->entries, interest->world->present,
                               interest->world->present_count);
    interest->fine_is_filled = true;

    zeno_vector centre = interest->entries[receiver].position;
    zeno_grid_run runs[ZENO_MOST_GRID_RUNS];
    uint32_t run_count = zeno_spatial_grid_find(&interest->fine, centre, reach, runs);
    uint32_t left = ZENO_MOST_NEIGHBOURS;
    uint32_t count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t i = runs[run].first; i < runs[run].end && left > 0; i++, left--) {
            const zeno_grid_entry *entry = &interest->fine.entries[i];
            float distance_squared = zeno_distance_squared(entry->position, centre);
            found->ids[count] = (zeno_player_id)entry->id;
            found->distances_squared[count] = distance_squared;
            unsigned is_kept = (unsigned)(distance_squared <= reach * reach) & (unsigned)(entry->id != receiver) &
                               (unsigned)!zeno_view_hides(view, entry->id);
            count += is_kept != 0 ? 1 : 0;
        }
    }
    found->count = count;
    return left > 0;
}

static uint32_t count_within(const zeno_neighbours *found, float distance_squared)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++)
        count += found->distances_squared[i] <= distance_squared;
    return count;
}

/* Adds those beyond `inner` and within `outer` to the `count` in `ids`, up to `limit`. */
static uint32_t add_between(const zeno_neighbours *found, float inner, float outer, uint32_t limit, zeno_player_id *ids,
                            uint32_t count)
{
    for (uint32_t i = 0; i < found->count && count < limit; i++) {
        ids[count] = found->ids[i];
        count += (uint32_t)(found->distances_squared[i] > inner) & (uint32_t)(found->distances_squared[i] <= outer);
    }
    return count;
}

/* It searches for the distance that holds so many, since counting has no branch to mispredict and sorting has many. A
 * count grows about evenly with the squared distance, so a few guesses do. */
uint32_t zeno_neighbours_pick(const zeno_neighbours *found, float reach, uint32_t limit, zeno_player_id *ids)
{
    float inner = -FLT_MIN;
    float outer = reach * reach;
    uint32_t inner_count = 0;
    uint32_t outer_count = count_within(found, outer);
    for (int guesses = 0; guesses < MOST_GUESSES && inner_count < limit && limit < outer_count; guesses++) {
        float share = ((float)(limit - inner_count) + 0.5f) / (float)(outer_count - inner_count + 1);
        float guess = inner + (outer - inner) * share;
        uint32_t count = count_within(found, guess);
        *(count <= limit ? &inner : &outer) = guess;
        *(count <= limit ? &inner_count : &outer_count) = count;
    }
    uint32_t count = inner_count > 0 ? add_between(found, -FLT_MIN, inner, limit, ids, 0) : 0;
    return add_between(found, inner, outer, limit, ids, count);
}

void zeno_interest_choose_nearest(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                                  uint32_t limit, zeno_choice *choice)
{
    zeno_neighbours found;
    float furthest = fminf(ZENO_NEAR_DISTANCE, interest->view_distance);
    float reach = FINE_CELL_SIZE;
    while (zeno_interest_find_neighbours(interest, view, receiver, reach, &found) && found.count < ZENO_NEAREST_COUNT &&
           reach < furthest)
        reach = fminf(reach * 1.6f, furthest);
    choice->near_count = choice->count =
        zeno_neighbours_pick(&found, reach, ZENO_MIN(limit, ZENO_NEAREST_COUNT), choice->ids);
}

/* A crosshair that has swung right past its own cone since the last scan will have left these players by the next. */
void zeno_interest_find_aimed_at(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver)
{
    const zeno_player *player = &interest->world->players[receiver];
    zeno_vector look = zeno_look_direction(player->input.yaw_degrees, player->input.pitch_degrees);
    bool is_aiming = player->present && zeno_vector_dot(look, view->look) >= CROSSHAIR_COSINE;
    view->look = look;

    /* Their distances are those from the crosshair, on a sphere of radius 1. */
    zeno_neighbours found;
    found.count = 0;
    for (uint32_t word = 0; is_aiming && word < zeno_bit_set_words(interest->id_limit); word++) {
        for (uint64_t bits = view->in_view.words[word]; bits != 0 && found.count < ZENO_MOST_NEIGHBOURS;
             bits &= bits - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(bits);
            zeno_vector offset =
                zeno_vector_subtract(interest->entries[id].position, interest->entries[receiver].position);
            float distance = zeno_vector_length(offset);
            float along = zeno_vector_dot(offset, look);
            if (along >= CROSSHAIR_COSINE * distance && distance > ZENO_NEAR_DISTANCE) {
                found.ids[found.count] = (zeno_player_id)id;
                found.distances_squared[found.count++] = 2.0f * fabsf(1.0f - along / distance);
            }
        }
    }
    view->aimed_at_count =
        zeno_neighbours_pick(&found, sqrtf(2.0f * (1.0f - CROSSHAIR_COSINE)), ZENO_MOST_AIMED_AT, view->aimed_at);
}
