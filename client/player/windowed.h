/* zeno-client in its window. Only a build with the viewer has the functions. */
#ifndef ZENO_PLAYER_WINDOWED_H
#define ZENO_PLAYER_WINDOWED_H

#include "player/play.h"

typedef struct zeno_window_options {
    uint32_t width, height;
    uint32_t frame_rate; /* 0 for the display's */
    bool first_person;
    bool inspect;
    const char *replay_path; /* NULL to join a server */
    double seek_seconds;
} zeno_window_options;

zeno_exit_code zeno_windowed_play(const zeno_player_options *player, const zeno_window_options *window);
zeno_exit_code zeno_windowed_replay(const zeno_player_options *player, const zeno_window_options *window);

#endif
