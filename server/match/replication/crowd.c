/* Serves a receiver who has more players in view than a snapshot can follow. The nearest dozen are in every snapshot.
 * Those around them are followed, so that they are already drawn in the right place when they join the dozen. The rest
 * take turns. */
#include "match/replication/interest.h"

#include "base/min_max.h"
#include "wire/snapshot.h"

enum {
    MOST_SCANNED = 512,
    LEAST_TURNS = 12,
    LEAST_FOLLOWED = 24,
    MOST_FOLLOWED = 160,
    FOLLOWED_PER_RECORD = 5, /* half of the records go to those who have just come within reach */
};

#define ROUND_SECONDS 2.1f
#define LEAST_REACH 1.0f
#define MOST_REACH 40.0f

/* The count grows with the square of the reach. Going only part of the way keeps the edge steady. */
static void adapt_reach(const zeno_interest *interest, zeno_view *view, uint32_t found, uint32_t wanted)
{
    float factor = sqrtf(sqrtf((float)wanted / (float)(found + 1)));
    view->crowd_reach = fminf(view->crowd_reach * fminf(factor, 1.6f), fminf(interest->view_distance, MOST_REACH));
}

/* Those who are due a course. If there are too many, the furthest wait. */
static void choose_followed(const zeno_interest *interest, const zeno_view *view, const zeno_neighbours *around,
                            uint32_t quota, const zeno_player_set *chosen, zeno_choice *choice)
{
    zeno_player_set served;
    for (uint32_t word = 0; word < zeno_bit_set_words(interest->id_limit); word++)
        served.words[word] = view->following.up_to_date.words[word] | chosen->words[word];
    zeno_neighbours due;
    uint32_t count = 0;
    for (uint32_t i = 0; i < around->count; i++) {
        due.ids[count] = around->ids[i];
        due.distances_squared[count] = around->distances_squared[i];
        count += zeno_bit_set_has(served.words, around->ids[i]) ? 0 : 1;
    }
    due.count = count;
    choice->followed_count = zeno_neighbours_pick(&due, view->crowd_reach, quota, choice->ids + choice->count);
    choice->count += choice->followed_count;
}

/* Walks the ids from where the last snapshot stopped, so that nobody has to look at the whole crowd. */
static void take_turns(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t quota,
                       const zeno_player_set *chosen, zeno_choice *choice)
{
    uint32_t end = ZENO_MIN(choice->count + quota, ZENO_MOST_CHOSEN);
    uint32_t id = view->next_turn;
    uint32_t scanned = 0;
    uint32_t waiting = 0;
    for (; scanned < ZENO_MIN(MOST_SCANNED, interest->id_limit) && choice->count < end; scanned++, id++) {
        id = id < interest->id_limit ? id : 0;
        float distance_squared =
            zeno_distance_squared(interest->entries[id].position, interest->entries[receiver].position);
        bool visible = id != receiver && zeno_view_holds(interest, view, id, distance_squared);
        bool is_followed = distance_squared <= view->crowd_reach * view->crowd_reach &&
                           zeno_bit_set_has(view->following.up_to_date.words, id);
        zeno_bit_set_put(view->in_view.words, id, visible);
        if (visible && !is_followed && !zeno_bit_set_has(chosen->words, id)) {
            choice->ids[choice->count++] = (zeno_player_id)id;
            waiting++;
        }
    }
    view->next_turn = id;
    uint32_t estimate = waiting * interest->id_limit / ZENO_MAX(scanned, 1);
    view->crowd_size = view->crowd_size == 0 ? estimate : (3 * view->crowd_size + estimate) / 4;
    choice->turn_period = zeno_interest_turn_period(interest, view->crowd_size, waiting);
}

static void mark_chosen(zeno_player_set *chosen, const zeno_choice *choice, uint32_t first)
{
    for (uint32_t i = first; i < choice->count; i++)
        zeno_bit_set_put(chosen->words, choice->ids[i], true);
}

void zeno_interest_choose_in_crowd(zeno_interest *interest, zeno_view *view, zeno_player_id receiver,
                                   uint32_t room_bytes, zeno_choice *choice)
{
    zeno_neighbours around;
    view->crowd_reach = fmaxf(view->crowd_reach, fminf(LEAST_REACH, interest->view_distance));
    bool found_all = zeno_interest_find_neighbours(interest, view, receiver, view->crowd_reach, &around);
    uint32_t found = found_all ? around.count : ZENO_MOST_NEIGHBOURS;
    uint32_t near_room = ZENO_MIN(zeno_interest_near_room(interest, room_bytes), ZENO_NEAREST_COUNT);
    choice->near_count = choice->count =
        zeno_neighbours_pick(&around, fminf(view->crowd_reach, ZENO_NEAR_DISTANCE), near_room, choice->ids);
    room_bytes -= choice->near_count * interest->record_bytes;

    float share = 1.0f - interest->shedding.far_updates;
    float wanted = fmaxf(LEAST_TURNS, (float)view->crowd_size / (ROUND_SECONDS * (float)interest->snapshot_rate));
    uint32_t turns = ZENO_MIN((uint32_t)ceilf(wanted * share), (room_bytes / interest->record_bytes + 1) / 2);
    room_bytes -= turns * interest->record_bytes;
    uint32_t courses = (uint32_t)((float)room_bytes * share) / (interest->record_bytes + ZENO_COURSE_BYTES);

    zeno_player_set chosen = {0};
    mark_chosen(&chosen, choice, 0);
    choose_followed(interest, view, &around, ZENO_MIN(courses, ZENO_MOST_CHOSEN / 2), &chosen, choice);
    mark_chosen(&chosen, choice, choice->near_count);
    take_turns(interest, view, receiver, turns, &chosen, choice);
    adapt_reach(interest, view, found,
                ZENO_MAX(LEAST_FOLLOWED, ZENO_MIN(courses * FOLLOWED_PER_RECORD, MOST_FOLLOWED)));
}
