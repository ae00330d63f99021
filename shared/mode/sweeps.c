/* A mode's rays and spheres. */
#include "mode/game.h"

#include "sim/world/queries.h"

#include <string.h>

static const double MOST_METRES = 1e5;

typedef struct contact_list {
    zeno_game_contact *contacts;
    size_t count, capacity;
} contact_list;

static bool is_near(zeno_game_xyz point)
{
    return fabs(point.x) <= MOST_METRES && fabs(point.y) <= MOST_METRES && fabs(point.z) <= MOST_METRES;
}

static bool take_query(zeno_game *game, const zeno_game_query *asked, zeno_world_query *query)
{
    if (asked == NULL || asked->size < sizeof *asked)
        return zeno_game_refuse(game, "a query's `size` is not set; start from zeno_game_default_query");
    if (!is_near(asked->from) || !is_near(asked->to) || !(asked->radius >= 0.0 && asked->radius <= MOST_METRES))
        return zeno_game_refuse(game, "a query's `from`, `to` or `radius` is out of range");
    const zeno_player *viewer = zeno_world_player(zeno_world_of(game), zeno_player_id_of(asked->as_seen_by));
    *query = (zeno_world_query){
        .from = zeno_position_of_game_xyz(asked->from),
        .to = zeno_position_of_game_xyz(asked->to),
        .radius = (float)asked->radius,
        .map = asked->targets & ZENO_GAME_MAP,
        .players = asked->targets & ZENO_GAME_PLAYERS,
        .entities = asked->targets & ZENO_GAME_ENTITIES,
        .ignored_player = zeno_player_id_of(asked->ignored_player),
        .ignored_team = asked->ignored_team,
        .rewind = viewer != NULL ? viewer->input.rewind : 0,
    };
    return true;
}

static zeno_game_contact contact_of(const zeno_world_contact *contact)
{
    return (zeno_game_contact){sizeof(zeno_game_contact),
                               zeno_game_id_of(contact->player),
                               contact->entity,
                               zeno_game_xyz_of_position(contact->position),
                               zeno_game_xyz_of_vector(contact->normal),
                               contact->distance};
}

static bool sweep(zeno_game *game, const zeno_game_query *asked, zeno_game_contact *contact)
{
    zeno_world_query query;
    zeno_world_contact found = {.player = ZENO_NO_PLAYER};
    bool met = take_query(game, asked, &query) && zeno_world_sweep(zeno_world_of(game), &query, &found);
    zeno_game_contact result = contact_of(&found);
    return (contact == NULL || zeno_game_give(game, contact, &result, sizeof result)) && met;
}

static void insert_by_distance(void *context, const zeno_world_contact *contact)
{
    contact_list *list = context;
    size_t place = list->count;
    while (place > 0 && list->contacts[place - 1].distance > contact->distance)
        place--;
    if (place == list->capacity)
        return;
    list->count += list->count < list->capacity;
    memmove(&list->contacts[place + 1], &list->contacts[place], (list->count - 1 - place) * sizeof *list->contacts);
    list->contacts[place] = contact_of(contact);
}

static size_t overlap(zeno_game *game, const zeno_game_query *asked, zeno_game_contact *contacts, size_t capacity)
{
    zeno_world_query query;
    if (contacts == NULL || capacity == 0 || !take_query(game, asked, &query))
        return 0;
    if (contacts->size != sizeof *contacts)
        return zeno_game_refuse(game, "overlap: the first contact's `size` is not sizeof(zeno_game_contact)");
    contact_list list = {contacts, 0, capacity};
    zeno_world_overlap(zeno_world_of(game), &query, insert_by_distance, &list);
    return list.count;
}

void zeno_game_offer_sweeps(zeno_game *game)
{
    game->sweep = sweep;
    game->overlap = overlap;
}
