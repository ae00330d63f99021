/* A shooting range. The target strafes steadily around the shooter, 10 m away, and each `direct` shot is led perfectly
 * by what the shooter's client shows of it. Both are on links of the same quality. */
#ifndef ZENO_TESTS_MARKSMAN_H
#define ZENO_TESTS_MARKSMAN_H

#include "rig/rig.h"

typedef struct marksman_score {
    uint32_t shots;
    uint32_t hits;
} marksman_score;

marksman_score marksman_shoot(rig_options options, zeno_link_conditions link, uint32_t shots);

#endif
