/* What those who have left will carry over if they come back. A departure is taken once, so it holds up at most one of
 * the players who share an address. As each join takes one, an address never has more of them than it had players at
 * once, and cannot push its own out of the table. */
#ifndef ZENO_MATCH_DEPARTURES_H
#define ZENO_MATCH_DEPARTURES_H

#include "match/slots/slots.h"
#include "mode/fair_play.h"

/* What a player is known by: their token's identity, or without one their address. */
typedef struct zeno_player_key {
    char identity[ZENO_IDENTITY_CAPACITY];
    uint32_t host;
} zeno_player_key;

typedef struct zeno_departure {
    zeno_player_key key;
    zeno_tick tick;
    zeno_carryover carryover;
} zeno_departure;

typedef struct zeno_departures {
    zeno_departure *items;
    uint32_t count;
    uint32_t capacity;
} zeno_departures;

void zeno_departures_open(zeno_departures *departures, uint32_t max_players, zeno_tables *tables);

/* Keeps nothing that would cost nothing. A full table gives up the departure that would lapse first. */
void zeno_departures_add(zeno_departures *departures, const zeno_world *world, const zeno_player_key *key,
                         const zeno_carryover *carryover);

/* Takes the one for this key that would lapse last. Returns false if there is none. */
bool zeno_departures_take(zeno_departures *departures, const zeno_world *world, const zeno_player_key *key,
                          zeno_carryover *carryover);

void zeno_departures_renumber(zeno_departures *departures, const zeno_kind_map *kinds);

#endif
