#include "match/replication/interest.h"

#include "wire/snapshot.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_SCANNED = 512, /* with more players than this around, a receiver is in a crowd */
    LEAST_TURNS = 8,
    LEAST_CROWD_TURNS = 17,
};

#define CROWD_ROUND_SECONDS 2.4f
#define NOWHERE 1e15f

void zeno_interest_update(zeno_interest *interest, const zeno_world *world)
{
    interest->world = world;
    interest->id_limit = world->present_count == 0 ? 0 : world->present[world->present_count - 1] + 1U;
    for (uint32_t id = 0; id < interest->id_limit; id++) {
        const zeno_player *player = &world->players[id];
        zeno_vector position = zeno_position_offset((zeno_position){0}, player->body.character.position);
        interest->entries[id] = (zeno_grid_entry){player->present ? position : (zeno_vector){NOWHERE, 0.0f, 0.0f}, id};
    }
    zeno_spatial_grid_fill(&interest->coarse, interest->view_distance * ZENO_LEAVE_FACTOR / 5.0f, interest->entries,
                           world->present, world->present_count);
    interest->fine_is_filled = false;
}

static bool is_in_view(const zeno_interest *interest, const zeno_view *view, uint32_t id, float distance_squared)
{
    if (zeno_view_hides(view, id))
        return false;
    float enter = interest->view_distance;
    float leave = enter * ZENO_LEAVE_FACTOR;
    /* No short cuts: whether a neighbour is in view is a coin toss, which a branch would keep getting wrong. */
    return ((unsigned)(distance_squared <= enter * enter) |
            ((unsigned)(distance_squared <= leave * leave) & (unsigned)zeno_bit_set_has(view->in_view.words, id))) != 0;
}

static uint32_t quota_of(uint32_t wanted, float turn_share, uint32_t room, const zeno_choice *choice)
{
    return MIN((uint32_t)ceilf((float)wanted * turn_share), room - choice->near_count);
}

static void set_turn_period(const zeno_interest *interest, zeno_choice *choice, uint32_t waiting)
{
    uint32_t served = MAX(choice->count - choice->near_count, 1);
    uint32_t snapshots_in_round = MAX((waiting + served - 1) / served, 1);
    choice->turn_period = MIN(snapshots_in_round * (interest->shedding.skipped_snapshots + 1), ZENO_MOST_TURN_PERIOD);
}

/* A scan may be a few snapshots old, so each player is checked again when their turn comes. */
static void take_turns(const zeno_interest *interest, const zeno_player_set *waiting, zeno_player_id receiver,
                       uint32_t quota, zeno_view *view, zeno_choice *choice)
{
    uint32_t word_count = zeno_bit_set_words(interest->id_limit);
    if (word_count == 0)
        return;
    zeno_vector centre = interest->entries[receiver].position;
    uint32_t start = view->next_turn < word_count * 64 ? view->next_turn : 0;
    uint64_t from_start = UINT64_MAX << (start % 64);
    uint32_t end = choice->count + quota;
    for (uint32_t step = 0; step <= word_count && choice->count < end; step++) {
        uint32_t word = (start / 64 + step) % word_count;
        uint64_t bits = waiting->words[word] & (step == 0 ? from_start : step == word_count ? ~from_start : UINT64_MAX);
        for (; bits != 0 && choice->count < end; bits &= bits - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(bits);
            choice->ids[choice->count] = (zeno_player_id)id;
            choice->count +=
                id < interest->id_limit &&
                is_in_view(interest, view, id, zeno_distance_squared(interest->entries[id].position, centre));
            view->next_turn = id + 1;
        }
    }
}

/* Returns false if they hold a crowd. */
static bool find_runs(const zeno_interest *interest, zeno_player_id receiver, float reach, zeno_grid_run *runs,
                      uint32_t *run_count)
{
    *run_count = zeno_spatial_grid_find(&interest->coarse, interest->entries[receiver].position, reach, runs);
    uint32_t around = 0;
    for (uint32_t run = 0; run < *run_count; run++)
        around += (uint32_t)(runs[run].end - runs[run].first);
    return around <= MOST_SCANNED;
}

/* Works out who is in view. Returns false if there are too many to look at. */
static bool scan_view(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver)
{
    zeno_grid_run runs[ZENO_MOST_GRID_RUNS];
    uint32_t run_count;
    if (!find_runs(interest, receiver, interest->view_distance * ZENO_LEAVE_FACTOR, runs, &run_count))
        return false;

    zeno_vector centre = interest->entries[receiver].position;
    zeno_player_set seen = {0};
    uint32_t seen_count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t i = runs[run].first; i < runs[run].end; i++) {
            zeno_grid_entry entry = interest->coarse.entries[i];
            float distance_squared = zeno_distance_squared(entry.position, centre);
            uint32_t visible =
                (uint32_t)is_in_view(interest, view, entry.id, distance_squared) & (entry.id != receiver);
            seen.words[entry.id / 64] |= (uint64_t)visible << (entry.id % 64);
            seen_count += visible;
        }
    }
    memcpy(view->in_view.words, seen.words, zeno_bit_set_words(interest->id_limit) * sizeof *seen.words);
    view->in_view_count = seen_count;
    view->scan_life = seen_count > LEAST_TURNS ? ZENO_FAR_TURN_PERIOD : 1;
    return true;
}

/* Returns false if there are more than `limit`. */
static bool choose_all_near(const zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                            uint32_t limit, zeno_choice *choice)
{
    zeno_grid_run runs[ZENO_MOST_GRID_RUNS];
    uint32_t run_count;
    float reach = fminf(ZENO_NEAR_DISTANCE, interest->view_distance * ZENO_LEAVE_FACTOR);
    if (!find_runs(interest, receiver, reach, runs, &run_count))
        return false;

    zeno_vector centre = interest->entries[receiver].position;
    uint32_t count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t i = runs[run].first; i < runs[run].end && count <= limit; i++) {
            zeno_grid_entry entry = interest->coarse.entries[i];
            float distance_squared = zeno_distance_squared(entry.position, centre);
            choice->ids[count] = (zeno_player_id)entry.id;
            count += (uint32_t)is_in_view(interest, view, entry.id, distance_squared) & (entry.id != receiver) &
                     (distance_squared <= reach * reach);
        }
    }
    choice->near_count = choice->count = count;
    return count <= limit;
}

/* Walks the ids from where the last snapshot stopped, so that nobody has to look at the whole crowd. */
static void take_turns_in_crowd(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t quota,
                                zeno_choice *choice)
{
    zeno_player_set near = {0};
    zeno_bit_set_put(near.words, receiver, true);
    for (uint32_t i = 0; i < choice->near_count; i++)
        zeno_bit_set_put(near.words, choice->ids[i], true);

    uint32_t id = view->next_turn;
    uint32_t scanned = 0;
    for (; scanned < MIN(MOST_SCANNED, interest->id_limit) && choice->count < choice->near_count + quota; scanned++) {
        id = id < interest->id_limit ? id : 0;
        float distance_squared =
            zeno_distance_squared(interest->entries[id].position, interest->entries[receiver].position);
        bool visible = is_in_view(interest, view, id, distance_squared);
        zeno_bit_set_put(view->in_view.words, id, visible);
        if (visible && !zeno_bit_set_has(near.words, id))
            choice->ids[choice->count++] = (zeno_player_id)id;
        id++;
    }
    view->next_turn = id;
    uint32_t estimate = (choice->count - choice->near_count) * interest->id_limit / MAX(scanned, 1);
    view->crowd_size = view->crowd_size == 0 ? estimate : (3 * view->crowd_size + estimate) / 4;
}

void zeno_interest_choose(zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room,
                          zeno_choice *choice)
{
    float turn_share = 1.0f - interest->shedding.far_updates;
    room = MIN(room, ZENO_MOST_CHOSEN);
    uint32_t near_room = (room * 3 + 2) / 5;
    if (view->scan_life == 0 && !scan_view(interest, view, receiver)) {
        /* Every fifth snapshot is out of reach here, so bytes are spent only on getting round in good time. */
        float snapshots_in_round = CROWD_ROUND_SECONDS * (float)interest->snapshot_rate;
        uint32_t wanted = MAX(LEAST_CROWD_TURNS, (uint32_t)((float)view->crowd_size / snapshots_in_round) + 1);
        zeno_interest_choose_nearest(interest, view, receiver, near_room, choice);
        take_turns_in_crowd(interest, view, receiver, quota_of(wanted, turn_share, room, choice), choice);
        set_turn_period(interest, choice, view->crowd_size);
        return;
    }

    view->scan_life--;
    if (!choose_all_near(interest, view, receiver, near_room, choice))
        zeno_interest_choose_nearest(interest, view, receiver, near_room, choice);
    zeno_player_set far;
    memcpy(far.words, view->in_view.words, zeno_bit_set_words(interest->id_limit) * sizeof *far.words);
    uint32_t waiting = view->in_view_count;
    for (uint32_t i = 0; i < choice->near_count; i++) {
        waiting -= waiting > 0 && zeno_bit_set_has(far.words, choice->ids[i]);
        zeno_bit_set_put(far.words, choice->ids[i], false);
    }

    uint32_t wanted = MAX(LEAST_TURNS, (waiting + ZENO_FAR_TURN_PERIOD - 1) / ZENO_FAR_TURN_PERIOD);
    take_turns(interest, &far, receiver, quota_of(wanted, turn_share, room, choice), view, choice);
    set_turn_period(interest, choice, waiting);
}
