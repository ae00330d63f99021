/* Whether one player may come to see another. A proof that they cannot covers some slack beyond what was asked, and is
 * used again until either has moved that far. */
#ifndef ZENO_MATCH_SIGHT_H
#define ZENO_MATCH_SIGHT_H

#include "match/visibility/occlusion.h"
#include "sim/world/world.h"

/* Either player may be anywhere within their reach, in metres. */
typedef struct zeno_sight_query {
    const zeno_world *world;
    zeno_player_id viewer, target;
    float viewer_reach, target_reach;
    uint64_t visit_limit; /* no proof is begun once the occlusion's count of visits has reached it */
    bool has_eye;         /* starts false; lets the targets of one viewer, on one tick, share the viewer's region */
} zeno_sight_query;

/* What is remembered for one viewer and one target. Zeroed, it is nothing. */
typedef struct zeno_sight {
    zeno_extent eye, body; /* that the last proof covered */
    zeno_tick next_try;    /* after one has failed */
} zeno_sight;

/* Ask for every snapshot, or zero the sight: a proof does not notice a player who goes away and comes back. */
bool zeno_sight_is_blocked(zeno_sight *sight, zeno_occlusion *occlusion, zeno_sight_query *query);

#endif
