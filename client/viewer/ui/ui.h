/* What every part of the interface draws from and into. A part keeps its own state, and is given this for each frame.
 */
#ifndef ZENO_VIEWER_UI_UI_H
#define ZENO_VIEWER_UI_UI_H

#include "base/printf_format.h"
#include "viewer/render/camera.h"
#include "viewer/render/draw_list.h"
#include "viewer/ui/bindings.h"
#include "viewer/ui/tags.h"
#include "viewer/ui/widgets.h"

#define ZENO_PANEL_WIDTH 290.0f
#define ZENO_BOTTOM_BAR_HEIGHT 84.0f /* what health, abilities and a replay's timeline take */

typedef struct zeno_timed_game_event {
    zeno_game_event event;
    double at_seconds;
} zeno_timed_game_event;

typedef struct zeno_ui {
    zeno_viewer_role role;
    zeno_client *client;   /* NULL in a replay */
    const zeno_step *step; /* NULL if none was given */
    zeno_scene scene;
    zeno_camera camera;
    zeno_cursor cursor;
    double now_seconds;   /* of the latest frame, on the monotonic clock */
    double event_seconds; /* what events age by; in a replay, it stops with the pause */
    float frost;          /* from 0 to 1: how far the colours are those of frozen time */

    zeno_draw_list draw_list;
    zeno_canvas canvas;
    zeno_tags tags;
    char notice[600];
    double notice_until_seconds;
} zeno_ui;

/* Shows a line of text for a few seconds. */
ZENO_PRINTF(2, 3) void zeno_ui_notify(zeno_ui *ui, const char *format, ...);

/* Where a point of the world is on the canvas, if it is. */
bool zeno_ui_project(const zeno_ui *ui, vec3s point, vec2s *place);

/* White for somebody who is not in view. */
zeno_color zeno_ui_player_color(const zeno_ui *ui, uint32_t id);

/* The first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that is not in the working folder. */
void zeno_unused_path(char *path, size_t capacity, const char *stem, const char *extension);

#endif
