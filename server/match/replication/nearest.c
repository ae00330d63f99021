/* Finds the nearest dozen in a crowd, by a search that widens over a fine grid. */
#include "match/replication/interest.h"

#include "wire/snapshot.h"

#include <string.h>

enum {
    MOST_SCANNED = 256,
    NEAREST_COUNT = 12,
};

#define FINE_CELL_SIZE 1.5f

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

/* Returns false if it had to stop short, where players stand so close that any dozen of them is as near as another. */
static bool offer_those_within(const zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                               float reach, nearest_list *list)
{
    zeno_vector centre = interest->entries[receiver].position;
    zeno_grid_run runs[ZENO_MOST_GRID_RUNS];
    uint32_t run_count = zeno_spatial_grid_find(&interest->fine, centre, reach, runs);
    uint32_t scanned = 0;
    list->count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t i = runs[run].first; i < runs[run].end; i++) {
            const zeno_grid_entry *entry = &interest->fine.entries[i];
            float distance_squared = zeno_distance_squared(entry->position, centre);
            if (distance_squared <= reach * reach && entry->id != receiver && !zeno_view_hides(view, entry->id))
                offer(list, entry->id, distance_squared);
            if (++scanned == MOST_SCANNED)
                return false;
        }
    }
    return true;
}

void zeno_interest_choose_nearest(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                                  uint32_t limit, zeno_choice *choice)
{
    if (!interest->fine_is_filled)
        zeno_spatial_grid_fill(&interest->fine, FINE_CELL_SIZE, interest->entries, interest->world->present,
                               interest->world->present_count);
    interest->fine_is_filled = true;

    nearest_list list = {.limit = limit < NEAREST_COUNT ? limit : NEAREST_COUNT};
    float furthest = fminf(ZENO_NEAR_DISTANCE, interest->view_distance);
    float reach = FINE_CELL_SIZE;
    while (list.limit > 0 && offer_those_within(interest, view, receiver, reach, &list) && list.count < list.limit &&
           reach < furthest)
        reach = fminf(reach * 1.6f, furthest);
    memcpy(choice->ids, list.ids, list.count * sizeof *list.ids);
    choice->near_count = choice->count = list.count;
}
