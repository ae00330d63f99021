/* Seeded movers for a level. Each is given to the simulation as an entity, and is known to the soak by a pose and a
 * reference of its own. */
#ifndef ZENO_TESTS_SOAK_MOVERS_H
#define ZENO_TESTS_SOAK_MOVERS_H

#include "base/random.h"
#include "sim/world/entities.h"
#include "soak/reference.h"

enum {
    MOST_MOVERS = 5
};

/* It goes from one pose to the other and back, for ever. */
typedef struct mover {
    uint32_t id;
    point half; /* of its size */
    bool is_ramp;
    zeno_keyframe path[3];
    zeno_vector corners[8];
    reference *shape;
} mover;

typedef struct movers {
    uint32_t count;
    mover items[MOST_MOVERS];
    zeno_part parts[MOST_MOVERS];
    zeno_entities *entities;
} movers;

/* Their paths start within the bounds. Aborts when out of memory. */
void movers_create(movers *all, zeno_random *random, point least, point most);
void movers_destroy(movers *all);

point mover_to_local(const mover *item, double seconds, point place);
point mover_to_world(const mover *item, double seconds, point local);

/* No point of the mover that is near `place` goes farther between the two times. */
double mover_travel(const mover *item, double from_seconds, double to_seconds, point place);

#endif
