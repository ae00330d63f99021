/* A stage whose three skills make bubbles of 5 m, and on which a test can place bubbles of its own. */
#ifndef ZENO_TESTS_WORLD_BUBBLE_STAGE_H
#define ZENO_TESTS_WORLD_BUBBLE_STAGE_H

#include "world/stage.h"

zeno_rules bubble_rules(void);

/* Around (x, CHEST, 0), from the next tick on. Returns its id. */
uint32_t stage_add_bubble(test_stage *stage, float x, float radius, double scale, zeno_tick ticks);

#endif
