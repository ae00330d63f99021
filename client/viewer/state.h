/* The inside of a viewer, for the files of this folder. */
#ifndef ZENO_VIEWER_STATE_H
#define ZENO_VIEWER_STATE_H

#include "viewer/bindings.h"
#include "viewer/renderer.h"
#include "viewer/widgets.h"
#include "viewer/window.h"

#define ZENO_PANEL_WIDTH 290.0f

enum {
    ZENO_MOST_MEMORIES = 64,
    ZENO_GRAPH_SAMPLES = 120,
    ZENO_TUNED_RULES = 7,
};

/* An event that is still on show. */
typedef struct zeno_memory {
    zeno_client_event event;
    double at_seconds;
} zeno_memory;

/* The latest of one sort of event. */
typedef struct zeno_memories {
    size_t added;
    zeno_memory items[ZENO_MOST_MEMORIES];
} zeno_memories;

typedef struct zeno_network_history {
    double sampled_at_seconds;
    size_t added;
    zeno_client_statistics samples[ZENO_GRAPH_SAMPLES];
} zeno_network_history;

/* The server announces a change ahead, so a slider shows what was asked for until it holds. */
typedef struct zeno_tuner {
    size_t selected;
    double asked[ZENO_TUNED_RULES];
    double asked_until_seconds[ZENO_TUNED_RULES];
} zeno_tuner;

typedef struct zeno_pilot {
    uint32_t arrow_kind;
    bool is_firing;
    bool has_clicked; /* however briefly */
    bool was_alive;
    zeno_aim aim;
    bool needs_target; /* the chosen kind homes */
} zeno_pilot;

typedef struct zeno_playback {
    bool is_paused;
    double speed;
} zeno_playback;

struct zeno_viewer {
    zeno_viewer_options options;
    zeno_client *client; /* at most one of these two is set */
    zeno_replay *replay;
    zeno_window window;
    zeno_renderer renderer;
    zeno_camera camera;
    zeno_cursor cursor;

    double now_seconds; /* of the latest frame, on the monotonic clock */
    double next_frame_seconds;
    double story_seconds; /* what events age by; in a replay, it stops with the pause */
    float frame_seconds;
    float frost;
    uint32_t entered_map_serial;

    bool is_leaving;
    bool wants_screenshot;
    bool shows_help, shows_controller, shows_network, shows_tuning;
    char notice[600];
    double notice_until_seconds;

    zeno_pilot pilot;
    zeno_playback playback;
    zeno_tuner tuner;
    zeno_network_history history;
    zeno_memories hits, feed, corrections;

    zeno_scene scene;
    zeno_sketch sketch;
    zeno_canvas canvas;
};

/* viewer.c. A frame is begun once the scene has been read, and whatever is particular to the role is drawn before it is
 * ended. The first either returns true or waits a little. */
bool zeno_frame_is_due(zeno_viewer *viewer);
void zeno_frame_begin(zeno_viewer *viewer);
void zeno_frame_end(zeno_viewer *viewer);
bool zeno_frame_end_last(zeno_viewer *viewer, zeno_error *error);
__attribute__((format(printf, 2, 3))) void zeno_viewer_notify(zeno_viewer *viewer, const char *format, ...);

/* The first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that is not in the working folder. */
void zeno_unused_path(char *path, size_t capacity, const char *stem, const char *extension);

/* interaction.c. `act` is given the actions that belong to the role. */
typedef void zeno_actor(zeno_viewer *viewer, zeno_action action, uint32_t index);
void zeno_take_input(zeno_viewer *viewer, zeno_actor *act);
void zeno_take_mouse(zeno_viewer *viewer, bool is_taken);
bool zeno_is_running(void);

/* The direction that the movement keys ask for, level or not with the camera's pitch. */
vec3s zeno_wished_way(const zeno_camera *camera, bool is_level);

/* figures.c */
void zeno_draw_players(zeno_viewer *viewer);
void zeno_draw_arrows(zeno_viewer *viewer);
void zeno_draw_flight(zeno_viewer *viewer, const zeno_client_flight *flight, zeno_color color);

/* memories.c. The first gives NULL past the oldest that is younger than `seconds`, and otherwise its share of them. */
const zeno_memory *zeno_recall(const zeno_viewer *viewer, const zeno_memories *memories, size_t back, double seconds,
                               float *age);
float zeno_hit_flash(const zeno_viewer *viewer, uint32_t player);
void zeno_draw_hits(zeno_viewer *viewer);
void zeno_draw_feed(zeno_viewer *viewer, float right);

/* hud.c */
void zeno_draw_time_effects(zeno_viewer *viewer);
void zeno_draw_player_hud(zeno_viewer *viewer, const zeno_client_player *own);
void zeno_draw_captions(zeno_viewer *viewer);

/* overlays.c */
void zeno_draw_help(zeno_viewer *viewer);
void zeno_draw_scores(zeno_viewer *viewer, const char *title, const zeno_client_scores *scores);
void zeno_draw_status(zeno_viewer *viewer, const zeno_client_status *status);

/* controller_panel.c */
void zeno_draw_controller(zeno_viewer *viewer);

/* network_panel.c */
void zeno_network_sample(zeno_viewer *viewer);
void zeno_network_act(zeno_viewer *viewer, zeno_action action, double sign);
void zeno_draw_network(zeno_viewer *viewer);

/* tuning_panel.c */
void zeno_tuning_act(zeno_viewer *viewer, zeno_action action, double sign);
void zeno_draw_tuning(zeno_viewer *viewer, float left);

/* Where a point of the world is on the canvas, if it is. */
static inline bool zeno_canvas_place_of(const zeno_viewer *viewer, vec3s point, vec2s *place)
{
    if (!zeno_camera_project(&viewer->camera, point, place))
        return false;
    *place = glms_vec2_mul(*place, (vec2s){{viewer->canvas.width, viewer->canvas.height}});
    return true;
}

/* Of an action that has a key for less and a key for more. */
static inline double zeno_sign_of_key(uint32_t index)
{
    return index == 0 ? -1.0 : 1.0;
}

#endif
