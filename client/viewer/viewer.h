/* The window of zeno-client. It draws what zeno/client.h and zeno/replay.h give it, and turns keys and the mouse into
 * calls on them. docs/playing.md is its manual. */
#ifndef ZENO_VIEWER_VIEWER_H
#define ZENO_VIEWER_VIEWER_H

#include "base/error.h"
#include "program/exit_code.h"
#include "viewer/ui/role.h"
#include "zeno/replay.h"

typedef struct zeno_viewer zeno_viewer;

/* The texts and the step outlive the viewer. */
typedef struct zeno_viewer_options {
    zeno_viewer_role role;
    const char *source;          /* the server's address, or the recording's path */
    const char *screenshot_path; /* optional: for the last frame */
    const zeno_step *step;       /* optional: names the game's buttons, vars and parameters */
    uint32_t width, height;
    uint32_t frame_rate; /* 0 for the display's */
    bool first_person;
    bool inspect;
    bool is_scripted;   /* something else sets the controls */
    bool is_unattended; /* nobody is there to close the window once the connection has ended */
    zeno_client_link link;
} zeno_viewer_options;

/* On failure, the exit code tells a missing display from one that does not work. */
zeno_viewer *zeno_viewer_open(const zeno_viewer_options *options, zeno_exit_code *exit_code, zeno_error *error);
void zeno_viewer_close(zeno_viewer *viewer);

void zeno_viewer_on_event(zeno_viewer *viewer, const zeno_client_full_event *event);
void zeno_viewer_on_game_event(zeno_viewer *viewer, const zeno_game_event *event);

/* Call after each update of the client. It either draws a frame or waits a little, and returns false when the person
 * has asked to leave. */
bool zeno_viewer_update(zeno_viewer *viewer, zeno_client *client);

/* Takes the screenshot, and shows why the client has ended, if it has, until the person has read it. */
bool zeno_viewer_finish(zeno_viewer *viewer, zeno_client *client, zeno_error *error);

/* Shows a recording until the person leaves, or for `duration_seconds` if that is above 0. */
bool zeno_viewer_show_replay(zeno_viewer *viewer, zeno_replay *replay, double duration_seconds, zeno_error *error);

#endif
