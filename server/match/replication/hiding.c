#include "match/replication/hiding.h"

#include "base/min_max.h"
#include "match/visibility/sight.h"

#include <string.h>

enum {
    VISITS_PER_TICK = 30000 /* to cells, shared among the receivers */
};

/* A client that withholds its acknowledgements gains no more than this. */
#define MOST_LEAD_SECONDS 1.0f

/* A client draws others in the past, so a player stays shown for this long after they could last be seen. */
#define LINGER_SECONDS 0.2f

#define HEARING_MARGIN_METRES 1.0f

/* What one receiver is told of one player. Zeroed, they are hidden, and the receiver knows that. */
typedef struct pair {
    bool is_shown;
    bool is_news;         /* the receiver has yet to acknowledge the last change */
    uint8_t arrivals;     /* of both players, added up */
    zeno_tick told_since; /* every snapshot from this tick on has had the news; or 0 */
    zeno_tick linger_end;
    zeno_tick reveal_end; /* the mode's */
    zeno_sight sight;
} pair;

struct zeno_hiding {
    const zeno_inputs *inputs;
    const zeno_interest *interest;
    zeno_occlusion *occlusion;
    pair *pairs; /* a row for each receiver */
    zeno_hidden_ids announcement;
    zeno_tick reveal_ends[]; /* by id: the mode's, for all receivers */
};

static pair *pair_of(const zeno_hiding *hiding, uint32_t receiver, uint32_t id)
{
    return &hiding->pairs[(size_t)receiver * hiding->inputs->settings->max_players + id];
}

zeno_hiding *zeno_hiding_open(const zeno_inputs *inputs, zeno_tables *tables)
{
    if (!inputs->settings->hide_unseen)
        return NULL;
    size_t players = inputs->settings->max_players;
    zeno_hiding *hiding = zeno_tables_take(tables, 1, sizeof *hiding + players * sizeof *hiding->reveal_ends);
    if (hiding == NULL)
        return NULL;
    hiding->inputs = inputs;
    hiding->occlusion = zeno_tables_take(tables, 1, sizeof *hiding->occlusion);
    hiding->pairs = zeno_tables_take(tables, players * players, sizeof *hiding->pairs);
    return hiding;
}

void zeno_hiding_end_world(zeno_hiding *hiding)
{
    zeno_cells_clear(&hiding->occlusion->cells);
}

void zeno_hiding_start(zeno_hiding *hiding, zeno_player_id id)
{
    for (uint32_t other = 0; other < hiding->inputs->slots->limit; other++)
        *pair_of(hiding, id, other) = (pair){.reveal_end = pair_of(hiding, id, other)->reveal_end};
}

void zeno_hiding_add_player(zeno_hiding *hiding, zeno_player_id id)
{
    hiding->reveal_ends[id] = 0;
    for (uint32_t other = 0; other < hiding->inputs->slots->limit; other++)
        *pair_of(hiding, id, other) = *pair_of(hiding, other, id) = (pair){0};
}

void zeno_hiding_reveal(zeno_hiding *hiding, zeno_player_id id, zeno_player_id to, zeno_tick until)
{
    *(to == ZENO_NO_PLAYER ? &hiding->reveal_ends[id] : &pair_of(hiding, to, id)->reveal_end) = until;
}

void zeno_hiding_check_shots(const zeno_hiding *hiding, const zeno_world *world, zeno_input *inputs)
{
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        zeno_shot *shot = &inputs[id].shot;
        if (inputs[id].fire && !hiding->inputs->slots->by_id[id].is_bot &&
            zeno_world_player(world, shot->target_player) != NULL &&
            !pair_of(hiding, id, shot->target_player)->is_shown)
            shot->target_player = ZENO_NO_PLAYER;
    }
}

void zeno_hiding_update(zeno_hiding *hiding, const zeno_interest *interest)
{
    hiding->interest = interest;
    zeno_cells_start_tick(&hiding->occlusion->cells, interest->world->move_context.collision);
}

/* Until the next snapshot arrives, the receiver predicts itself a round trip and an input buffer ahead of this one, and
 * the others are half a round trip ahead of it on the server. */
static zeno_sight_query query_for(const zeno_hiding *hiding, zeno_player_id id, zeno_tick ack_tick)
{
    const zeno_settings *settings = hiding->inputs->settings;
    const zeno_world *world = hiding->interest->world;
    const zeno_slot_input *input = &hiding->inputs->by_id[id];
    float tick_rate = (float)world->rules.tick_rate;
    float interval = ZENO_MAX(tick_rate / (float)settings->snapshot_rate, 1.0f) *
                     (float)(hiding->interest->shedding.skipped_snapshots + 1);
    /* The smoothed round trip is slow to notice a stall, and unknown at first. */
    float wait = (float)(world->tick - ZENO_MAX(ack_tick, input->served_from));
    float round_trip = ZENO_MAX(input->buffer.round_trip_ticks, wait - interval);
    float lead = ZENO_MIN(round_trip + ZENO_MAX(input->buffer.margin_ticks, 1.0f), MOST_LEAD_SECONDS * tick_rate);
    float metres_per_tick = settings->reveal_speed / tick_rate;
    return (zeno_sight_query){
        .world = world,
        .viewer = id,
        .viewer_reach = (lead + interval) * metres_per_tick + settings->camera_distance,
        .target_reach = (ZENO_MIN(round_trip, lead) / 2.0f + interval) * metres_per_tick,
        .visit_limit = hiding->occlusion->visits + (uint64_t)(VISITS_PER_TICK * interval) / world->present_count,
    };
}

static bool is_exempt(const zeno_hiding *hiding, const zeno_sight_query *query, const pair *state)
{
    const zeno_world *world = query->world;
    uint32_t team = world->players[query->target].body.team;
    return (team != 0 && team == world->players[query->viewer].body.team) ||
           world->tick < ZENO_MAX(state->reveal_end, hiding->reveal_ends[query->target]);
}

static bool should_show(const zeno_hiding *hiding, zeno_sight_query *query, pair *state, float distance)
{
    const zeno_settings *settings = hiding->inputs->settings;
    const zeno_world *world = query->world;
    uint8_t arrivals = (uint8_t)(world->players[query->viewer].arrivals + world->players[query->target].arrivals);
    if (arrivals != state->arrivals) {
        state->arrivals = arrivals;
        state->sight = (zeno_sight){0};
        state->linger_end = 0;
    }
    bool exempt = is_exempt(hiding, query, state);
    if (exempt || distance > settings->view_distance * (state->is_shown ? ZENO_LEAVE_FACTOR : 1.0f)) {
        state->sight = (zeno_sight){0};
        return exempt;
    }
    if (distance <= settings->hearing_distance + HEARING_MARGIN_METRES)
        state->sight = (zeno_sight){0};
    else if (zeno_sight_is_blocked(&state->sight, hiding->occlusion, query))
        return world->tick < state->linger_end;
    state->linger_end = world->tick + zeno_ticks_of(LINGER_SECONDS, world->rules.tick_rate);
    return true;
}

/* Returns false if there is no room. */
static bool tell(zeno_hiding *hiding, zeno_player_id id, bool is_shown, zeno_view *view)
{
    if (is_shown && view->revealed_count < ZENO_MOST_REVEALED)
        view->revealed[view->revealed_count++] = id;
    else if (!is_shown && hiding->announcement.count < ZENO_MOST_HIDDEN_IDS)
        hiding->announcement.ids[hiding->announcement.count++] = id;
    else
        return false;
    return true;
}

static void decide(zeno_hiding *hiding, zeno_sight_query *query, zeno_tick ack_tick, zeno_view *view)
{
    const zeno_interest *interest = hiding->interest;
    pair *state = pair_of(hiding, query->viewer, query->target);
    float distance = sqrtf(
        zeno_distance_squared(interest->entries[query->viewer].position, interest->entries[query->target].position));
    bool is_shown = should_show(hiding, query, state, distance);
    zeno_bit_set_put(view->hidden.words, query->target, !is_shown);
    view->hidden_count += !is_shown;
    if (is_shown != state->is_shown) {
        state->is_shown = is_shown;
        state->is_news = true;
        state->told_since = 0;
    }
    /* A client acknowledges only its newest snapshot, so news goes into each one until it has acknowledged any. */
    if ((state->told_since != 0 && ack_tick >= state->told_since) || (is_shown && distance > interest->view_distance))
        state->is_news = false;
    if (!state->is_news || !tell(hiding, query->target, is_shown, view))
        state->told_since = 0;
    else if (state->told_since == 0)
        state->told_since = query->world->tick;
}

void zeno_hiding_prepare(zeno_hiding *hiding, zeno_player_id id, zeno_tick ack_tick, zeno_view *view)
{
    const zeno_world *world = hiding->interest->world;
    memset(view->hidden.words, 0, zeno_bit_set_words(hiding->inputs->slots->limit) * sizeof *view->hidden.words);
    view->hidden_count = view->revealed_count = hiding->announcement.count = 0;
    if (!world->players[id].present)
        return;
    zeno_sight_query query = query_for(hiding, id, ack_tick);
    for (uint32_t i = 0; i < world->present_count; i++) {
        query.target = world->present[i];
        if (query.target != id)
            decide(hiding, &query, ack_tick, view);
    }
}

const zeno_hidden_ids *zeno_hiding_announcement(const zeno_hiding *hiding)
{
    return &hiding->announcement;
}
