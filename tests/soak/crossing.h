/* The judge of progress. Walkers hold one input across generated thresholds, and must get over exactly those that were
 * built to be crossed. Each tick also goes before the judge of single moves. */
#ifndef ZENO_TESTS_SOAK_CROSSING_H
#define ZENO_TESTS_SOAK_CROSSING_H

#include "soak/builder.h"
#include "soak/round.h"

/* Makes its own levels, so of the options it reads only the seed and the counts of steps. */
round_result crossings_play(level_mesh *storage, const round_options *options);

#endif
