#include "match/replication/interest.h"

#include "base/min_max.h"
#include "wire/snapshot.h"

#include <string.h>

enum {
    MOST_SCANNED = 512, /* with more players than this around, a receiver is in a crowd */
    LEAST_TURNS = 8,
    FOLLOWED_PER_RECORD = 10, /* about how many players one record in each snapshot can follow */
};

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
    zeno_courses_update(&interest->courses, world, interest->snapshot_rate);
}

static bool is_still_in_view(const zeno_interest *interest, const zeno_view *view, zeno_player_id receiver, uint32_t id)
{
    return id < interest->id_limit &&
           zeno_view_holds(interest, view, id,
                           zeno_distance_squared(interest->entries[id].position, interest->entries[receiver].position));
}

/* A scan may be a few snapshots old, so each player is checked again when their turn comes. */
static void take_turns(const zeno_interest *interest, const zeno_player_set *waiting, zeno_player_id receiver,
                       uint32_t quota, zeno_view *view, zeno_choice *choice)
{
    uint32_t word_count = zeno_bit_set_words(interest->id_limit);
    if (word_count == 0)
        return;
    uint32_t start = view->next_turn < word_count * 64 ? view->next_turn : 0;
    uint64_t from_start = UINT64_MAX << (start % 64);
    uint32_t end = ZENO_MIN(choice->count + quota, ZENO_MOST_CHOSEN);
    for (uint32_t step = 0; step <= word_count && choice->count < end; step++) {
        uint32_t word = (start / 64 + step) % word_count;
        uint64_t bits = waiting->words[word] & (step == 0 ? from_start : step == word_count ? ~from_start : UINT64_MAX);
        for (; bits != 0 && choice->count < end; bits &= bits - 1) {
            uint32_t id = word * 64 + (uint32_t)__builtin_ctzll(bits);
            choice->ids[choice->count] = (zeno_player_id)id;
            choice->count += is_still_in_view(interest, view, receiver, id);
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
                (uint32_t)zeno_view_holds(interest, view, entry.id, distance_squared) & (entry.id != receiver);
            seen.words[entry.id / 64] |= (uint64_t)visible << (entry.id % 64);
            seen_count += visible;
        }
    }
    memcpy(view->in_view.words, seen.words, zeno_bit_set_words(interest->id_limit) * sizeof *seen.words);
    view->in_view_count = seen_count;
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
            count += (uint32_t)zeno_view_holds(interest, view, entry.id, distance_squared) & (entry.id != receiver) &
                     (distance_squared <= reach * reach);
        }
    }
    choice->near_count = choice->count = count;
    return count <= limit;
}

/* In a large match it is only for those who see few, or everybody would take the whole budget. Each bound is a little
 * wider for one who is within it, so that nobody flickers between two ways of being served. */
static bool fits_everybody(const zeno_interest *interest, const zeno_view *view, uint32_t room_bytes)
{
    uint32_t room = ZENO_MIN(room_bytes / interest->record_bytes, ZENO_MOST_CHOSEN);
    uint32_t few = interest->snapshot_bytes / interest->record_bytes * (view->sends_everybody ? 11 : 10) / 20;
    return interest->shedding.far_updates == 0.0f && view->in_view_count <= room &&
           (view->in_view_count <= few || interest->world->present_count <= room + 1);
}

static bool can_follow_everybody(const zeno_interest *interest, const zeno_view *view)
{
    uint32_t records = interest->snapshot_bytes * 2 / 3 / (interest->record_bytes + ZENO_COURSE_BYTES);
    return view->in_view_count <= records * (FOLLOWED_PER_RECORD - view->is_crowded);
}

static void refresh_view(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room_bytes)
{
    if (view->scan_life > 0) {
        view->scan_life--;
        return;
    }
    view->is_crowded = !scan_view(interest, view, receiver) || !can_follow_everybody(interest, view);
    view->sends_everybody = !view->is_crowded && fits_everybody(interest, view, room_bytes);
    view->scan_life = view->sends_everybody ? 0 : ZENO_FAR_TURN_PERIOD - 1;
    if (!view->is_crowded && !view->sends_everybody)
        zeno_interest_find_aimed_at(interest, view, receiver);
}

static void choose_followed(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room,
                            zeno_choice *choice)
{
    zeno_player_set due;
    for (uint32_t word = 0; word < zeno_bit_set_words(interest->id_limit); word++)
        due.words[word] = view->in_view.words[word] & ~view->following.up_to_date.words[word];
    for (uint32_t i = 0; i < view->aimed_at_count; i++)
        if (view->aimed_at[i] < interest->id_limit)
            zeno_bit_set_put(due.words, view->aimed_at[i], true);
    for (uint32_t i = 0; i < choice->near_count; i++)
        zeno_bit_set_put(due.words, choice->ids[i], false);

    for (uint32_t i = 0; i < view->aimed_at_count && room > 1; i++) {
        zeno_player_id id = view->aimed_at[i];
        if (is_still_in_view(interest, view, receiver, id) && zeno_bit_set_has(due.words, id)) {
            zeno_bit_set_put(due.words, id, false);
            choice->ids[choice->count++] = id;
            room--;
        }
    }
    if (interest->shedding.far_updates > 0.0f) {
        uint32_t usual = ZENO_MAX(LEAST_TURNS, view->in_view_count / FOLLOWED_PER_RECORD);
        room = ZENO_MIN(room, (uint32_t)ceilf((float)usual * (1.0f - interest->shedding.far_updates)));
    }
    take_turns(interest, &due, receiver, room, view, choice);
    choice->followed_count = choice->count - choice->near_count;
    choice->turn_period =
        zeno_interest_turn_period(interest, choice->followed_count >= room ? view->in_view_count : 0, room);
}

/* A client drops whoever is hidden from it, and one who is revealed is first sent without a course. */
static void forget_hidden(const zeno_interest *interest, zeno_view *view)
{
    for (uint32_t word = 0; view->hidden_count != 0 && word < zeno_bit_set_words(interest->id_limit); word++)
        view->following.up_to_date.words[word] &= ~view->hidden.words[word];
    for (uint32_t i = 0; i < view->revealed_count; i++) {
        zeno_following_forget(&view->following, view->revealed[i]);
        zeno_bit_set_put(view->in_view.words, view->revealed[i], true);
    }
}

void zeno_interest_choose(zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room_bytes,
                          zeno_choice *choice)
{
    forget_hidden(interest, view);
    refresh_view(interest, view, receiver, room_bytes);
    choice->near_count = choice->followed_count = choice->count = 0;
    if (view->sends_everybody) {
        take_turns(interest, &view->in_view, receiver, ZENO_MOST_CHOSEN, view, choice);
        choice->near_count = choice->count;
        choice->turn_period = zeno_interest_turn_period(interest, 0, 1);
    } else if (view->is_crowded) {
        zeno_interest_choose_in_crowd(interest, view, receiver, room_bytes, choice);
    } else {
        uint32_t near_room = zeno_interest_near_room(interest, room_bytes);
        if (!choose_all_near(interest, view, receiver, near_room, choice))
            zeno_interest_choose_nearest(interest, view, receiver, near_room, choice);
        room_bytes -= choice->near_count * interest->record_bytes;
        choose_followed(interest, view, receiver, room_bytes / (interest->record_bytes + ZENO_COURSE_BYTES), choice);
    }
    /* A record without a course replaces the course that the client had. */
    for (uint32_t i = 0; i < choice->count; i++)
        zeno_following_forget(&view->following, choice->ids[i]);
}
