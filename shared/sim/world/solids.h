/* The solid entities as one tick meets them. The server finds them in its pool and a client among those that it knows,
 * and from there on both run the same code. */
#ifndef ZENO_SIM_WORLD_SOLIDS_H
#define ZENO_SIM_WORLD_SOLIDS_H

#include "sim/world/entities.h"

#include <string.h>

/* To arrows and to a mode's rays, every solid is closed. */
#define ZENO_NO_TEAM UINT32_MAX

enum {
    ZENO_KEPT_POSES = 512
};

/* A solid during one tick, with all that a search reads of it. */
typedef struct zeno_posed_solid {
    zeno_solid solid;
    zeno_bounds swept;
    float move_length; /* of its fastest point */
    uint32_t hash;
} zeno_posed_solid;

/* Lets the readers of one tick pose each solid once between them. */
typedef struct zeno_pose_cache {
    uint32_t ids[ZENO_KEPT_POSES];
    zeno_posed_solid items[ZENO_KEPT_POSES];
} zeno_pose_cache;

typedef struct zeno_solid_source zeno_solid_source;
struct zeno_solid_source {
    /* Visits at least the solids that are not disabled and whose ranges meet `bounds`, once each and in no order. */
    void (*search)(const zeno_solid_source *source, const zeno_bounds *bounds, zeno_entity_visitor *visit,
                   void *context);
    const void *entities;
    zeno_parts parts;
    uint32_t tick_rate;
    zeno_tick tick;
    zeno_game_time time;    /* the world's, as the tick ends */
    zeno_time_scale scale;  /* the world's, during the tick */
    zeno_pose_cache *poses; /* optional */
};

enum {
    ZENO_MOST_NOTED_SOLIDS = 16
};

/* One reader of a source, such as a player's step, and a hash of all that it has read there. */
typedef struct zeno_solid_reader {
    const zeno_solid_source *source; /* NULL if there are no solids */
    uint32_t team;
    uint32_t hash; /* 0 while it has met none */
    uint32_t noted_count;
    uint32_t noted[ZENO_MOST_NOTED_SOLIDS];
} zeno_solid_reader;

static inline void zeno_solid_reader_open(zeno_solid_reader *reader, const zeno_solid_source *source, uint32_t team)
{
    reader->source = source;
    reader->team = team;
    reader->hash = reader->noted_count = 0;
}

/* Empties the cache and gives it to the source. No solid may change while the source has it. */
static inline void zeno_solid_source_share_poses(zeno_solid_source *source, zeno_pose_cache *poses)
{
    memset(poses->ids, 0, sizeof poses->ids);
    source->poses = poses;
}

/* A `search` for a source whose `entities` are a zeno_entities. */
void zeno_solids_search_pool(const zeno_solid_source *source, const zeno_bounds *bounds, zeno_entity_visitor *visit,
                             void *context);

/* A solid entity during the source's tick. */
zeno_solid zeno_solid_of(const zeno_entity_state *state, const zeno_solid_source *source);

/* Lists the nearest of the solids that pass through `bounds` during the tick, with `first_id` first if it is among
 * them. Returns how far the fastest of them goes, in metres. They are yet to be prepared. */
float zeno_solids_find(zeno_solid_reader *reader, zeno_bounds bounds, uint32_t first_id, zeno_near_solids *solids);

/* A sphere or a ray that is at `from` at one share of the tick, and has gone by `motion` at another. */
typedef struct zeno_level_cast {
    zeno_position from;
    zeno_vector motion;
    float radius;
    bool is_projectile;     /* see zeno_collision_cast_projectile */
    double ticks_before[2]; /* how long before the tick's end it starts and ends; 0 for a cast that takes no time */
} zeno_level_cast;

/* What it meets first of the map and the solids. `entity` may be NULL, and is given ZENO_NO_ENTITY for the map. */
bool zeno_cast_at_level(const zeno_collision *map, zeno_solid_reader *reader, const zeno_level_cast *cast,
                        zeno_collision_hit *hit, uint32_t *entity);

#endif
