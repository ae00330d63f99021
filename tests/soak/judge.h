/* Says what, if anything, was wrong with a move. It reads a character's state, and asks only the reference about the
 * map. */
#ifndef ZENO_TESTS_SOAK_JUDGE_H
#define ZENO_TESTS_SOAK_JUDGE_H

#include "sim/movement/character.h"
#include "soak/trail.h"

typedef enum fault {
    FAULT_NONE,
    FAULT_INSIDE,
    FAULT_THROUGH,
    FAULT_FLOATING,
    FAULT_HANGING,
    FAULT_SNAGGED,
    FAULT_TRAPPED,
    FAULT_FASTER,
    FAULT_LIFTED,
    FAULT_FARTHER,
    FAULT_CREEPING,
    FAULT_SHAKING,
    FAULT_HELD_UP,
    FAULT_THROWN,
    FAULT_CLIMBED,
    FAULT_MISREPORTED,
    FAULT_INSIDE_MOVER,
    FAULT_THROUGH_MOVER,
    FAULT_CRUSHED,
    FAULT_SLIPPED,
    FAULT_CACHED,
    FAULT_COUNT,
} fault;

typedef struct judged_step {
    zeno_character before, after;
    zeno_move_input input;
    zeno_time_scale scale;
    bool jumped;
    bool landed;
} judged_step;

/* A stay near one place. */
typedef struct judge_stay {
    point place;
    double seconds;
    double travel;
} judge_stay;

typedef struct judge {
    const reference *map;
    const zeno_move_context *context; /* gives the rules, and steps the copies that try to escape */
    trail *sweeps;
    judge_stay in_air;
    judge_stay held; /* under one input */
    zeno_move_input held_input;
    uint32_t ticks_blocked;
} judge;

const char *fault_text(fault found);

/* Call when something other than a step has changed the character. */
void judge_forget(judge *runner);

/* The character's capsule, grown by `gap` metres. */
reference_shape judge_capsule(const judge *runner, double gap);

/* Looks only for a way through the map. */
fault judge_way(const judge *runner, point from, point to);

/* For any change of place, by a step or by a push. */
fault judge_move(const judge *runner, const zeno_character *before, const zeno_character *after);

fault judge_step(judge *runner, const judged_step *step);

/* Whether the character's capsule, grown by `gap` metres, can make a straight move. */
bool judge_has_room(const judge *runner, point from, point to, double gap);

#endif
