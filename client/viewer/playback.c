/* The viewer on a recording. */
#include "viewer/frame.h"
#include "viewer/ui/overlays.h"

#include "program/clocks.h"

#define SEEK_SECONDS 5.0
#define LEAST_SPEED 0.125
#define MOST_SPEED 16.0
#define TIMELINE_WIDTH 620.0f

static bool cast_in_replay(const void *replay, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    return zeno_replay_cast_ray(replay, from, to, hit);
}

static bool part_in_replay(const void *replay, uint32_t index, zeno_client_map *mesh)
{
    return zeno_replay_get_part(replay, index, mesh);
}

static void read_game(zeno_scene *scene, const zeno_replay *replay, const zeno_camera *camera)
{
    for (size_t i = 0; i < scene->player_count; i++) {
        scene->details[i] = (zeno_client_player_details){.size = sizeof *scene->details};
        zeno_replay_get_details(replay, scene->players[i].id, &scene->details[i]);
    }
    scene->entities[0].size = sizeof *scene->entities;
    size_t entities = zeno_replay_get_entities(replay, scene->entities, ZENO_MOST_ENTITIES);
    scene->entity_count = SDL_min(entities, ZENO_MOST_ENTITIES);
    scene->match_text = zeno_replay_get_match_text(replay);
    scene->own_text =
        zeno_camera_follows(camera, camera->followed) ? zeno_replay_get_player_text(replay, camera->followed) : "";
}

static void read_scene(zeno_scene *scene, const zeno_replay *replay)
{
    zeno_replay_status status = zeno_replay_get_status(replay);
    scene->is_ready = true;
    scene->source = replay;
    scene->cast_ray = cast_in_replay;
    scene->get_part = part_in_replay;
    scene->map_serial = status.map_serial;
    scene->map = zeno_replay_get_map(replay);
    scene->max_slope_degrees = status.max_slope_degrees;
    scene->full_health = (float)status.full_health;
    scene->time_scale = scene->world_time_scale = (float)status.time_scale;

    size_t players = zeno_replay_get_players(replay, scene->players, ZENO_MOST_SCENE_PLAYERS);
    size_t arrows = zeno_replay_get_arrows(replay, scene->arrows, ZENO_MOST_SCENE_ARROWS);
    size_t effects = zeno_replay_get_effects(replay, scene->effects, ZENO_MOST_SCENE_EFFECTS);
    scene->player_count = SDL_min(players, ZENO_MOST_SCENE_PLAYERS);
    scene->arrow_count = SDL_min(arrows, ZENO_MOST_SCENE_ARROWS);
    scene->effect_count = SDL_min(effects, ZENO_MOST_SCENE_EFFECTS);
    for (size_t i = 0; i < scene->effect_count; i++) {
        const char *name = zeno_replay_get_skill_name(replay, scene->effects[i].skill);
        scene->effect_names[i] = name != NULL ? name : "";
    }
}

static void seek(zeno_viewer *viewer, double seconds)
{
    zeno_replay_seek(viewer->replay, seconds);
    viewer->events.hits.added = viewer->events.lines.added = viewer->chat.added = viewer->flashes.added = 0;
}

static bool is_at_end(const zeno_replay_status *status)
{
    return status->seconds >= status->length_seconds;
}

static void act(zeno_viewer *viewer, zeno_action action, uint32_t index)
{
    zeno_playback *playback = &viewer->playback;
    zeno_replay_status status = zeno_replay_get_status(viewer->replay);
    if (action == ZENO_ACTION_RESTART || (action == ZENO_ACTION_PAUSE && is_at_end(&status)))
        seek(viewer, 0.0);
    if (action == ZENO_ACTION_PAUSE)
        playback->is_paused = !playback->is_paused && !is_at_end(&status);
    else if (action == ZENO_ACTION_SEEK)
        seek(viewer, status.seconds + zeno_sign_of_key(index) * SEEK_SECONDS);
    else if (action == ZENO_ACTION_SPEED)
        playback->speed = fmin(fmax(playback->speed * exp2(zeno_sign_of_key(index)), LEAST_SPEED), MOST_SPEED);
}

static void advance(zeno_viewer *viewer)
{
    if (viewer->playback.is_paused || viewer->ui.cursor.is_down)
        return;
    double seconds = (double)viewer->frame_seconds * viewer->playback.speed;
    zeno_replay_advance(viewer->replay, seconds);
    viewer->ui.event_seconds += seconds;
    zeno_client_full_event event = {.size = sizeof event};
    while (zeno_replay_poll_event(viewer->replay, &event))
        zeno_viewer_on_event(viewer, &event);
    zeno_game_event game_event = {.size = sizeof game_event};
    while (zeno_replay_next_game_event(viewer->replay, &game_event))
        zeno_viewer_on_game_event(viewer, &game_event);
}

/* Returns the moment to show next. */
static double draw_timeline(zeno_viewer *viewer, const zeno_replay_status *status)
{
    zeno_canvas *canvas = &viewer->ui.canvas;
    bool has_problem = status->problem[0] != '\0';
    const char *state = is_at_end(status) ? "ended" : viewer->playback.is_paused ? "paused" : "playing";
    char note[96];
    (void)snprintf(note, sizeof note, "%s  ·  %g×  ·  %.0f:%04.1f of %.0f:%02.0f", state, viewer->playback.speed,
                   floor(status->seconds / 60.0), floor(10.0 * fmod(status->seconds, 60.0)) / 10.0,
                   floor(status->length_seconds / 60.0), floor(fmod(status->length_seconds, 60.0)));
    float width = fminf(TIMELINE_WIDTH, 0.55f * canvas->width);
    float height = has_problem ? 64.0f + ZENO_ROW_HEIGHT : 64.0f;
    zeno_area frame = {0.5f * (canvas->width - width), canvas->height - ZENO_MARGIN - height, width, height};
    zeno_panel panel = zeno_panel_begin(canvas, &viewer->ui.cursor, frame, status->server_name, note);
    double share = status->seconds / fmax(status->length_seconds, 1e-3);
    bool is_dragged = zeno_panel_track(&panel, ZENO_ICE, &share);
    if (has_problem) {
        zeno_pen pen = {12.0f, ZENO_AMBER, .most_width = panel.width};
        panel.y += ZENO_ROW_HEIGHT;
        zeno_canvas_text(canvas, panel.x, panel.y - 8.0f, pen, "%s", status->problem);
    }
    zeno_panel_end(&panel);
    return is_dragged ? share * status->length_seconds : status->seconds;
}

/* A seek may free the scene's map, so it is left to the caller, for when the frame has ended. */
static double lay_out_frame(zeno_viewer *viewer)
{
    zeno_replay_status status = zeno_replay_get_status(viewer->replay);
    read_scene(&viewer->ui.scene, viewer->replay);
    read_game(&viewer->ui.scene, viewer->replay, &viewer->ui.camera);
    zeno_frame_begin(viewer);
    if (zeno_action_is_held(ZENO_ACTION_SCORES, 0)) {
        zeno_client_scores scores;
        zeno_replay_get_scores(viewer->replay, &scores);
        zeno_draw_scores(&viewer->ui, status.server_name, &scores);
    }
    return draw_timeline(viewer, &status);
}

bool zeno_viewer_show_replay(zeno_viewer *viewer, zeno_replay *replay, double duration_seconds, zeno_error *error)
{
    viewer->replay = replay;
    viewer->playback.speed = 1.0;
    viewer->ui.now_seconds = zeno_seconds_of(zeno_clock_now());
    double end_seconds = duration_seconds > 0.0 ? viewer->ui.now_seconds + duration_seconds : (double)INFINITY;
    while (!viewer->is_leaving && viewer->ui.now_seconds < end_seconds) {
        zeno_take_input(viewer, act);
        if (!zeno_frame_is_due(viewer))
            continue;
        advance(viewer);
        double wanted_seconds = lay_out_frame(viewer);
        zeno_frame_end(viewer);
        if (wanted_seconds != zeno_replay_get_status(replay).seconds)
            seek(viewer, wanted_seconds);
    }
    (void)lay_out_frame(viewer);
    return zeno_frame_end_last(viewer, error);
}
