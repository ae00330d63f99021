/* Rays and spheres against a world's map, players and entities. They change nothing. */
#ifndef ZENO_SIM_WORLD_QUERIES_H
#define ZENO_SIM_WORLD_QUERIES_H

#include "sim/world/world.h"

/* Every number is finite and within ZENO_MOST_COORDINATE. */
typedef struct zeno_world_query {
    zeno_position from, to;
    float radius;
    bool map; /* and the movers */
    bool players, entities;
    zeno_player_id ignored_player;
    uint32_t ignored_team; /* 0 for none */
    uint32_t rewind;       /* how far in the past players are tested, in ZENO_REWIND_STEPS */
} zeno_world_query;

/* With no player and no entity, it is the map. */
typedef struct zeno_world_contact {
    zeno_player_id player;
    uint32_t entity;
    zeno_position position;
    zeno_vector normal;
    double distance;
} zeno_world_contact;

/* What the sphere meets first. A player or an entity that lies behind the map is not met. */
bool zeno_world_sweep(const zeno_world *world, const zeno_world_query *query, zeno_world_contact *contact);

typedef void zeno_world_contact_visitor(void *context, const zeno_world_contact *contact);

/* Visits, in no order, what the sphere at `from` overlaps. With `map`, only what the map does not wholly hide. */
void zeno_world_overlap(const zeno_world *world, const zeno_world_query *query, zeno_world_contact_visitor *visit,
                        void *context);

#endif
