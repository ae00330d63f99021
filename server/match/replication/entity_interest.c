/* Finds the entities that come into one receiver's view, change there, or leave it. */
#include "match/replication/entity_view.h"

#include "wire/snapshot.h"

enum {
    VISITS_PER_SNAPSHOT = 512
};

/* Of the view distance: how far a receiver moves between two looks, and how much further out an entity leaves. */
#define SLACK_FACTOR 0.08f

/* A predicted entity must be there before the player can reach it, however short the view is. */
#define LEAST_PREDICTED_REACH 32.0f
#define LOOK_AHEAD_SECONDS 1.0f
#define MOST_LOOK_AHEAD 200.0f

static float gap_to(const zeno_listed_entity *entity, zeno_vector centre)
{
    if (entity->seen_by_all)
        return 0.0f;
    float gaps[2];
    for (size_t i = 0; i < 2; i++)
        gaps[i] = zeno_vector_length(zeno_vector_subtract(entity->bounds[i].centre, centre)) - entity->bounds[i].radius;
    return gaps[0] < gaps[1] ? gaps[0] : gaps[1];
}

static float slack_of(const zeno_entity_sender *sender)
{
    return SLACK_FACTOR * sender->view_distance;
}

static bool has_hidden_carrier(const zeno_entity_sender *sender, uint32_t index)
{
    return sender->players != NULL && zeno_bit_set_has(sender->grid->carried.words, index) &&
           zeno_view_hides(sender->players, sender->world->entities->slots[index].state.carrier);
}

bool zeno_entity_view_wants(const zeno_entity_sender *sender, uint32_t index)
{
    if (has_hidden_carrier(sender, index))
        return false;
    const zeno_listed_entity *entity = &sender->grid->listed[index];
    const zeno_entity_scan *scan = &sender->view->scans[entity->layer];
    float gap = gap_to(entity, scan->centre);
    return entity->present && (gap <= scan->reach ||
                               (gap <= scan->reach + slack_of(sender) && zeno_entity_view_knows(sender->view, index)));
}

bool zeno_entity_view_dequeue(zeno_entity_view *view, uint32_t index)
{
    for (uint32_t queue = 0; queue < ZENO_ENTITY_QUEUES; queue++) {
        if (view->owed_counts[queue] > 0 && zeno_bit_set_has(view->owed[queue].words, index)) {
            zeno_bit_set_put(view->owed[queue].words, index, false);
            view->owed_counts[queue]--;
            return true;
        }
    }
    return false;
}

static void consider(const zeno_entity_sender *sender, uint32_t index)
{
    zeno_entity_view *view = sender->view;
    const zeno_listed_entity *entity = &sender->grid->listed[index];
    const zeno_entity_scan *scan = &view->scans[entity->layer];
    bool is_known = zeno_entity_view_knows(view, index);
    bool is_wanted = zeno_entity_view_wants(sender, index);
    bool has_changed_layer = is_known && !zeno_bit_set_has(view->known[entity->layer].words, index);
    bool has_changed = has_changed_layer || (is_known && entity->changed_tick > scan->tick);
    /* Out of view it may change unseen, and be back before its going has been sent. */
    if (has_changed_layer || (is_known && (!is_wanted || entity->described_tick > scan->tick)))
        zeno_bit_set_put(view->needs_whole.words, index, true);
    if (!(is_known || is_wanted) || !(zeno_entity_view_dequeue(view, index) || has_changed || is_wanted != is_known))
        return;
    /* One that a change has taken away may have been underfoot. */
    bool is_near = (has_changed && !is_wanted) || gap_to(entity, scan->centre) <= ZENO_NEAR_DISTANCE;
    uint32_t queue = 2U * entity->layer + !is_near;
    zeno_bit_set_put(view->owed[queue].words, index, true);
    view->owed_counts[queue]++;
}

typedef struct layer_search {
    const zeno_entity_sender *sender;
    zeno_entity_layer layer;
    zeno_tick after; /* what has been listed since is considered */
    bool may_have_lost;
    uint32_t visits;
} layer_search;

static void search_cell(layer_search *search, uint32_t number)
{
    const zeno_entity_grid *grid = search->sender->grid;
    const zeno_entity_cell *cell = &grid->cells[search->layer][number];
    search->may_have_lost |= cell->left_tick > search->after;
    if (cell->changed_tick <= search->after)
        return;
    for (uint32_t link = cell->first; link != 0 && grid->listed[link - 1].listed_tick > search->after;
         link = grid->listed[link - 1].following) {
        consider(search->sender, link - 1);
        search->visits++;
    }
}

static void search_cells(layer_search *search, zeno_vector centre, float reach)
{
    const zeno_entity_grid *grid = search->sender->grid;
    uint32_t left = zeno_entity_grid_line(grid, centre.x - reach);
    uint32_t top = zeno_entity_grid_line(grid, centre.z - reach);
    uint32_t columns = zeno_entity_grid_line(grid, centre.x + reach) - left + 1;
    uint32_t rows = zeno_entity_grid_line(grid, centre.z + reach) - top + 1;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            search_cell(search, zeno_entity_grid_cell(left + column, top + row));
    search_cell(search, ZENO_WIDE_ENTITY_CELL);
}

static void search_known(layer_search *search)
{
    const zeno_entity_sender *sender = search->sender;
    const zeno_entity_set *known = &sender->view->known[search->layer];
    for (uint32_t word = 0; word < zeno_bit_set_words(sender->world->entities->limit); word++) {
        for (uint64_t bits = known->words[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (sender->grid->listed[index].listed_tick > search->after)
                consider(sender, index);
            search->visits++;
        }
    }
}

static void update_layer(const zeno_entity_sender *sender, zeno_entity_layer layer, zeno_vector centre, float reach)
{
    zeno_entity_scan *scan = &sender->view->scans[layer];
    if (scan->wait > 0) {
        scan->wait--;
        return;
    }
    float slack = slack_of(sender);
    layer_search search = {.sender = sender, .layer = layer, .after = scan->tick};
    if (scan->reach == 0.0f || zeno_vector_length(zeno_vector_subtract(centre, scan->centre)) > slack) {
        scan->centre = centre;
        scan->reach = reach + slack;
        search.after = 0;
        search.may_have_lost = true;
    }
    if (sender->grid->changed_ticks[layer] > search.after) {
        search_cells(&search, scan->centre, scan->reach + slack + ZENO_ENTITY_CELL_MARGIN);
        if (search.may_have_lost)
            search_known(&search);
    }
    scan->tick = sender->world->tick;
    scan->wait = search.visits / VISITS_PER_SNAPSHOT;
}

/* These come and go with their carriers, though nothing about them changes. */
static void search_carried(const zeno_entity_sender *sender)
{
    uint32_t word_count = zeno_bit_set_words(sender->world->entities->limit);
    for (uint32_t index = 0; zeno_bit_set_find(sender->grid->carried.words, word_count, &index); index++)
        if (zeno_entity_view_wants(sender, index) != zeno_entity_view_knows(sender->view, index))
            consider(sender, index);
}

void zeno_entity_view_update(const zeno_entity_sender *sender, zeno_vector centre, float speed)
{
    float ahead = fminf(speed * LOOK_AHEAD_SECONDS, MOST_LOOK_AHEAD);
    update_layer(sender, ZENO_LAYER_PREDICTED, centre, fmaxf(sender->view_distance, LEAST_PREDICTED_REACH + ahead));
    update_layer(sender, ZENO_LAYER_PLAIN, centre, sender->view_distance);
    if (sender->players != NULL)
        search_carried(sender);
}
