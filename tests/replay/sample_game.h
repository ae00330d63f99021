/* A small game that uses all that a recording can hold. Its step is zeno_step_entry's.
 *
 * A predicted zone covers the map, and its first field changes both before and after each step, which adds it to a
 * var. Whoever joined last carries the flag. A coin comes, is disabled by a scheduled change, and goes. */
#ifndef ZENO_TESTS_REPLAY_SAMPLE_GAME_H
#define ZENO_TESTS_REPLAY_SAMPLE_GAME_H

#include <zeno/mode.h>
#include <zeno/step.h>

#define SAMPLE_MAP                                                                                          \
    "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [90, 1, 90]}}], \"spawns\": [[0, 0, 0]]," \
    " \"markers\": [{\"name\": \"hill\", \"position\": [1, 2, 3],"                                          \
    " \"properties\": {\"worth\": 2.5, \"owner\": \"red\"}}]}"

enum {
    SAMPLE_CROUCH = 1, /* buttons */
    SAMPLE_WAVE = 2,
    SAMPLE_WAVE_ACTION = 3,
    SAMPLE_VAR_SUM = 0,
    SAMPLE_VAR_WAVES = 15,
    SAMPLE_CROWD = 4000,
};

extern const zeno_mode SAMPLE_MODE;

/* The same with SAMPLE_CROWD more entities, of which seven move on each tick of the first 600. */
extern const zeno_mode SAMPLE_CROWDED_MODE;

#endif
