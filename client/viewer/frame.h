/* The open window and its frame loop, which live.c and playback.c drive. */
#ifndef ZENO_VIEWER_FRAME_H
#define ZENO_VIEWER_FRAME_H

#include "viewer/render/renderer.h"
#include "viewer/render/window.h"
#include "viewer/ui/action_flashes.h"
#include "viewer/ui/buttons.h"
#include "viewer/ui/chat.h"
#include "viewer/ui/network_panel.h"
#include "viewer/ui/tuning_panel.h"
#include "viewer/viewer.h"

typedef struct zeno_weapon {
    uint32_t arrow_kind;
    bool is_firing;
    bool has_clicked; /* however briefly */
    zeno_aim aim;
    bool needs_target; /* the chosen kind homes */
} zeno_weapon;

typedef struct zeno_playback {
    bool is_paused;
    double speed;
} zeno_playback;

struct zeno_viewer {
    zeno_viewer_options options;
    zeno_replay *replay; /* NULL on a server */
    zeno_window window;
    zeno_renderer renderer;

    double next_frame_seconds;
    float frame_seconds;
    double turned_degrees; /* how much of the movers' turning the camera has followed */
    uint32_t entered_map_serial;
    bool is_leaving;
    bool wants_screenshot;
    bool shows_help, shows_controller;

    zeno_weapon weapon;
    zeno_buttons buttons;
    zeno_chat chat;
    zeno_action_flashes flashes;
    zeno_playback playback;
    zeno_tuner tuner;
    zeno_network_panel network;
    zeno_shown_events events;
    zeno_ui ui;
};

/* A frame is begun once the scene has been read, and whatever is particular to the role is drawn before it is
 * ended. The first either returns true or waits a little. */
bool zeno_frame_is_due(zeno_viewer *viewer);
void zeno_frame_begin(zeno_viewer *viewer);
void zeno_frame_end(zeno_viewer *viewer);
bool zeno_frame_end_last(zeno_viewer *viewer, zeno_error *error);

/* input.c. `act` is given the actions that belong to the role. */
typedef void zeno_action_handler(zeno_viewer *viewer, zeno_action action, uint32_t index);
void zeno_take_input(zeno_viewer *viewer, zeno_action_handler *act);
void zeno_take_mouse(zeno_viewer *viewer, bool is_taken);
bool zeno_is_running(void);

/* The direction that the movement keys ask for, level or not with the camera's pitch. */
vec3s zeno_wish_direction(const zeno_camera *camera, bool is_level);

#endif
