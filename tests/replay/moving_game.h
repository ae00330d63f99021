/* A small game in which everything moves. Its bots stand still: the first on the map's lift, the second on its
 * turntable, the third on the mode's ferry, which is sent elsewhere every few ticks, and the fourth under a press.
 *
 * The mode makes a bubble that stops time around (0, 2, -20) from about 1 s to 3 s, and a bubble that never ends. */
#ifndef ZENO_TESTS_REPLAY_MOVING_GAME_H
#define ZENO_TESTS_REPLAY_MOVING_GAME_H

#include <zeno/mode.h>

enum {
    MOVING_RIDERS = 3,
    MOVING_CROWD = 200,
};

extern const char MOVING_MAP[];
extern const zeno_mode MOVING_MODE;

/* Has only MOVING_CROWD boxes, which go back and forth every 4 s. */
extern const zeno_mode MOVING_CROWD_MODE;

#endif
