/* One player's visit to a server: joins, plays a script if there is one, and records what it saw. */
#ifndef ZENO_PLAYER_PLAY_H
#define ZENO_PLAYER_PLAY_H

#include "player/run_flags.h"

/* The name and the paths are optional. */
typedef struct zeno_player_options {
    zeno_run_options run;
    const char *name;
    const char *script_path;
    const char *trace_path;
    const char *screenshot_path;
    bool spectate;
    bool headless;
} zeno_player_options;

/* What shows the game to a person. */
typedef struct zeno_display {
    void *context;

    /* Comes once the input files are known to be good, and before connecting. Says why if it fails. */
    zeno_exit_code (*open)(void *context);
    void (*on_event)(void *context, const zeno_client_full_event *event);
    void (*on_game_event)(void *context, const zeno_game_event *event);

    /* Follows each update, and waits a little if there is nothing to do. Returns false when the person leaves. */
    bool (*update)(void *context, zeno_client *client);

    /* The last look at the client, which may have ended. */
    bool (*finish)(void *context, zeno_client *client, zeno_error *error);
} zeno_display;

/* `display` may be NULL. */
zeno_exit_code zeno_player_play(const zeno_player_options *options, const zeno_display *display);

#endif
