/* One player with no window: joins, plays a script if there is one, and records what it saw. */
#ifndef ZENO_PLAYER_HEADLESS_H
#define ZENO_PLAYER_HEADLESS_H

#include "player/run_flags.h"

/* The name and the paths are optional. */
typedef struct zeno_player_options {
    zeno_run_options run;
    const char *name;
    const char *script_path;
    const char *trace_path;
    bool headless;
} zeno_player_options;

zeno_exit_code zeno_headless_play(const zeno_player_options *options);

#endif
