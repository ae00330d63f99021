/* Two players on either side of a high wall that runs along x, from -60 to 60 m, with `hide_unseen` on. The test plays
 * the mode by hand. */
#ifndef ZENO_TESTS_UNSEEN_YARD_H
#define ZENO_TESTS_UNSEEN_YARD_H

#include "entities/stage.h"

typedef struct yard {
    rig *rig;
    rig_player *viewer; /* at z = 10 */
    rig_player *enemy;  /* at z = -10 */
} yard;

/* The wall has a gap of this width around x = 0. */
rig_options yard_options(double gap_metres);
yard yard_open(rig_options options, zeno_link_conditions link);

bool is_listed(const rig_player *viewer, const rig_player *other);

#endif
