#ifndef ZENO_TESTS_STEP_ACROBAT_H
#define ZENO_TESTS_STEP_ACROBAT_H

#include <zeno/step.h>

enum {
    JETPACK = 1 << 4,
    HOOK = 1 << 15,
    TANK_MICROSECONDS = 1000000,
};

enum {
    FUEL_BURNT,
    HOOKED,
    ANCHOR_X,
    ANCHOR_Y,
    ANCHOR_Z,
};

enum {
    WALL_JUMPED,
    HOOK_THROWN,
};

extern const zeno_step ACROBAT;

#endif
