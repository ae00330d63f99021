#include "speed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zeno/step.h>

#ifdef __FAST_MATH__
#error "the project's fast arithmetic has reached the step"
#endif

static void step(zeno_step_player *player)
{
    int32_t vars[ZENO_STEP_VARS];
    memset(vars, 0, sizeof vars);
    memcpy(vars, player->vars, player->touching_count);
    player->vars[0] = vars[1];
    player->rules.speed = SPEED;
#if defined CALLS_SIN
    player->launch.y = sin(0.5);
#elif defined CALLS_RAND
    player->vars[1] = rand();
#elif defined COUNTS_FROM_0
    static int32_t calls;
    player->vars[1] = calls++;
#elif defined COUNTS_FROM_1
    static int32_t calls = 1;
    player->vars[1] = calls++;
#endif
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step entry = {ZENO_STEP_VERSION, "studio", ZENO_STEP_SOURCE_HASH, .step = step};
    return &entry;
}
