/* A mover's pose is a pure function of game time. So a client predicts it, a freeze stops it, and it never drifts. */
#ifndef ZENO_SIM_WORLD_PATH_H
#define ZENO_SIM_WORLD_PATH_H

#include "sim/collision/solid.h"
#include "zeno/entity.h"

#define ZENO_MOST_PATH_SECONDS 1e6
#define ZENO_MOST_PATH_YAW 36000.0f
#define ZENO_MOST_TURN_RATE 3600.0 /* degrees a second */

typedef struct zeno_keyframe {
    double seconds;
    zeno_vector position;
    float yaw_degrees;
    bool ease; /* on the way here, the mover starts and stops gently */
} zeno_keyframe;

typedef struct zeno_path {
    const zeno_keyframe *keyframes;
    uint32_t count;
    bool repeat;
} zeno_path;

/* A mesh of the map that entities can take as their shape, in a frame of its own. */
typedef struct zeno_part {
    char name[ZENO_ENTITY_TEXT_CAPACITY];
    zeno_triangle_mesh mesh;
    zeno_collision *collision;
    zeno_path path; /* may be empty */
} zeno_part;

typedef struct zeno_parts {
    zeno_part *items;
    uint32_t count;
} zeno_parts;

/* Says what is wrong with the keyframe at `index`, as the rest of a sentence about it; or returns NULL. */
const char *zeno_path_fault(zeno_path path, uint32_t index);

/* These take a path that is not empty and has no fault. Before its first keyframe, the mover waits there. */
zeno_placement zeno_path_placement(zeno_path path, double seconds);

/* The way from one moment to a later one. If the mover jumps back to its start between the two, `from` is that start.
 */
void zeno_path_move(zeno_path path, double from_seconds, double to_seconds, zeno_placement *from, zeno_placement *to);

#endif
