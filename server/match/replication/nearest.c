/* Finds the players who are nearest to a receiver, on a fine grid, or nearest to the receiver's crosshair. */
#include "match/replication/interest.h"

#include "sim/angle.h"
#include "wire/snapshot.h"

#include <string.h>

enum {
    NEAREST_COUNT = 12
};

#define FINE_CELL_SIZE 1.5f

/* Of 12 degrees. An arrow at 40 m/s must lead a runner by nearly that. */
#define CROSSHAIR_COSINE 0.978f

typedef struct nearest_list {
    uint32_t count;
    uint32_t limit;
    float distances_squared[NEAREST_COUNT];
    zeno_player_id ids[NEAREST_COUNT];
} nearest_list;

static void offer(nearest_list *list, uint32_t id, float distance_squared)
{
    if (list->count == list->limit && distance_squared >= list->distances_squared[list->count - 1])
        return;
    uint32_t rank = list->count < list->limit ? list->count++ : list->count - 1;
    for (; rank > 0 && list->distances_squared[rank - 1] > distance_squared; rank--) {
        list->distances_squared[rank] = list->distances_squared[rank - 1];
        list->ids[rank] = list->ids[rank - 1];
    }
    list->distances_squared[rank] = distance_squared;
    list->ids[rank] = (zeno_player_id)id;
}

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
            bool is_near = ((unsigned)(distance_squared <= reach * reach) & (unsigned)(entry->id != receiver)) != 0;
            count += zeno_view_hides(view, entry->id) || !is_near ? 0 : 1;
        }
    }
    found->count = count;
    return left > 0;
}

void zeno_neighbours_choose_nearest(const zeno_neighbours *found, uint32_t limit, zeno_choice *choice)
{
    nearest_list list = {.limit = limit < NEAREST_COUNT ? limit : NEAREST_COUNT};
    for (uint32_t i = 0; i < found->count && limit > 0; i++)
        if (found->distances_squared[i] <= ZENO_NEAR_DISTANCE * ZENO_NEAR_DISTANCE)
            offer(&list, found->ids[i], found->distances_squared[i]);
    memcpy(choice->ids, list.ids, list.count * sizeof *list.ids);
    choice->near_count = choice->count = list.count;
}

void zeno_interest_choose_nearest(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                                  uint32_t limit, zeno_choice *choice)
{
    zeno_neighbours found;
    float furthest = fminf(ZENO_NEAR_DISTANCE, interest->view_distance);
    float reach = FINE_CELL_SIZE;
    while (zeno_interest_find_neighbours(interest, view, receiver, reach, &found) && found.count < NEAREST_COUNT &&
           reach < furthest)
        reach = fminf(reach * 1.6f, furthest);
    zeno_neighbours_choose_nearest(&found, limit, choice);
}

/* A crosshair that has swung right past its own cone since the last scan will have left these players by the next. */
void zeno_interest_find_aimed_at(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver)
{
    const zeno_player *player = &interest->world->players[receiver];
    zeno_vector look = zeno_look_direction(player->input.yaw_degrees, player->input.pitch_degrees);
    bool is_aiming = player->present && zeno_vector_dot(look, view->look) >= CROSSHAIR_COSINE;
    view->look = look;

    nearest_list list = {.limit = ZENO_MOST_AIMED_AT};
    for (uint32_t word = 0; is_aiming && word < zeno_bit_set_words(interest->id_limit); word++) {
        for (uint64_t bits = view->in_view.words[word]; bits != 0; bits &= bits - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(bits);
            zeno_vector offset =
                zeno_vector_subtract(interest->entries[id].position, interest->entries[receiver].position);
            float distance = zeno_vector_length(offset);
            float along = zeno_vector_dot(offset, look);
            if (along >= CROSSHAIR_COSINE * distance && distance > ZENO_NEAR_DISTANCE)
                offer(&list, id, 1.0f - along / distance);
        }
    }
    memcpy(view->aimed_at, list.ids, sizeof view->aimed_at);
    view->aimed_at_count = list.count;
}
