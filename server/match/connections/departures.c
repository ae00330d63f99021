#include "match/connections/departures.h"

#include <string.h>

/* Health does not grow back, so something else must end the memory of a wound. */
#define WOUND_MEMORY_SECONDS 60.0f

enum {
    SPARE_DEPARTURES = 1024
};

void zeno_departures_open(zeno_departures *departures, uint32_t max_players, zeno_tables *tables)
{
    *departures = (zeno_departures){.capacity = max_players + SPARE_DEPARTURES};
    departures->items = zeno_tables_take(tables, departures->capacity, sizeof *departures->items);
}

/* Until it lapses; 0 once it has. */
static zeno_tick ticks_left(const zeno_departure *departure, const zeno_world *world)
{
    int32_t health = departure->carryover.health;
    bool is_wounded = health > 0 && health < (int32_t)world->rules.match.health;
    zeno_tick memory = departure->tick + zeno_ticks_of(WOUND_MEMORY_SECONDS, world->rules.tick_rate) - world->tick;
    zeno_tick wait = zeno_carryover_wait(&departure->carryover, world);
    return is_wounded && memory > wait ? memory : wait;
}

void zeno_departures_add(zeno_departures *departures, const zeno_world *world, const zeno_player_key *key,
                         const zeno_carryover *carryover)
{
    zeno_departure added = {*key, world->tick, *carryover};
    zeno_tick least = ticks_left(&added, world);
    zeno_departure *place = NULL;
    for (uint32_t i = 0; i < departures->count && least > 0; i++) {
        zeno_tick left = ticks_left(&departures->items[i], world);
        if (left < least) {
            least = left;
            place = &departures->items[i];
        }
    }
    if (least > 0 && departures->count < departures->capacity)
        place = &departures->items[departures->count++];
    if (place != NULL)
        *place = added;
}

bool zeno_departures_take(zeno_departures *departures, const zeno_world *world, const zeno_player_key *key,
                          zeno_carryover *carryover)
{
    zeno_tick most = 0;
    zeno_departure *found = NULL;
    for (zeno_departure *item = departures->items; item < departures->items + departures->count; item++) {
        if (item->key.host == key->host && strcmp(item->key.identity, key->identity) == 0 &&
            ticks_left(item, world) > most) {
            most = ticks_left(item, world);
            found = item;
        }
    }
    if (found == NULL)
        return false;
    *carryover = found->carryover;
    *found = departures->items[--departures->count];
    return true;
}

void zeno_departures_renumber(zeno_departures *departures, const zeno_kind_map *kinds)
{
    for (zeno_departure *item = departures->items; item < departures->items + departures->count; item++)
        zeno_kind_map_move_cooldowns(kinds, item->carryover.arrows_ready, item->carryover.skills_ready);
}
