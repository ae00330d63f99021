/* A viewer's life, and what every frame has. */
#include "viewer/frame.h"
#include "viewer/ui/entities.h"
#include "viewer/ui/game_hud.h"
#include "viewer/ui/hud.h"
#include "viewer/ui/models.h"
#include "viewer/ui/overlays.h"

#include "program/clocks.h"
#include "program/console.h"

#include <stdlib.h>

#define SPAWN_PITCH_DEGREES (-8.0f)
#define LONGEST_WAIT_SECONDS 0.002
#define FROST_SECONDS 0.07f
#define FLYING_SPEED 10.0f
#define FAST_FLYING_SPEED 35.0f

/* With vertical sync this limit is never met, and without it frames are not wasted. */
#define FRAMES_PER_REFRESH 1.25

/* A driver may take seconds over its first frame, which must not come out of the handshake's patience. */
static void show_first_frame(zeno_viewer *viewer)
{
    zeno_frame_begin(viewer);
    if (viewer->options.role != ZENO_ROLE_REPLAY)
        zeno_draw_status(&viewer->ui, viewer->options.source, &(zeno_client_status){.state = ZENO_CLIENT_CONNECTING},
                         false);
    zeno_frame_end(viewer);
    while (viewer->window.unfinished_frame != NULL)
        zeno_window_try_to_present(&viewer->window);
}

zeno_viewer *zeno_viewer_open(const zeno_viewer_options *options, zeno_exit_code *exit_code, zeno_error *error)
{
    *exit_code = ZENO_EXIT_FAILED;
    zeno_viewer *viewer = calloc(1, sizeof *viewer);
    if (viewer == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    bool is_player = options->role == ZENO_ROLE_PLAYER;
    viewer->options = *options;
    viewer->ui.role = options->role;
    viewer->ui.step = options->step;
    viewer->network.link = options->link;
    viewer->shows_controller = options->inspect && is_player;
    viewer->network.is_shown = options->inspect && options->role != ZENO_ROLE_REPLAY;
    viewer->ui.camera.mode = options->first_person ? ZENO_CAMERA_FIRST_PERSON : ZENO_CAMERA_THIRD_PERSON;
    viewer->ui.camera.followed = viewer->ui.scene.own_id = ZENO_CLIENT_NOBODY;
    viewer->ui.scene.time_scale = viewer->ui.scene.world_time_scale = 1.0f;
    viewer->ui.now_seconds = zeno_seconds_of(zeno_clock_now());

    if (!zeno_window_find_display(error))
        *exit_code = ZENO_EXIT_BAD_INPUT;
    else if (zeno_window_open(&viewer->window, (int)options->width, (int)options->height, error) &&
             zeno_renderer_start(&viewer->renderer, error))
        viewer->ui.canvas.font = zeno_font_open(error);
    if (viewer->ui.canvas.font == NULL) {
        zeno_viewer_close(viewer);
        return NULL;
    }
    show_first_frame(viewer);
    *exit_code = ZENO_EXIT_DONE;
    return viewer;
}

void zeno_viewer_close(zeno_viewer *viewer)
{
    if (viewer == NULL)
        return;
    zeno_font_close(viewer->ui.canvas.font);
    zeno_window_close(&viewer->window);
    free(viewer);
}

/* Turns the camera if the respawn is that of the person who steers. */
static void face_as_spawned(zeno_viewer *viewer, const zeno_client_full_event *respawn)
{
    zeno_client_self self;
    if (viewer->options.role != ZENO_ROLE_PLAYER || viewer->options.is_scripted || viewer->ui.client == NULL ||
        !zeno_client_get_self(viewer->ui.client, &self) || self.player.id != respawn->event.player)
        return;
    viewer->ui.camera.yaw_degrees = respawn->yaw_degrees;
    viewer->ui.camera.pitch_degrees = SPAWN_PITCH_DEGREES;
    viewer->weapon.aim.yaw_offset_degrees = viewer->weapon.aim.pitch_offset_degrees = 0.0f;
}

void zeno_viewer_on_event(zeno_viewer *viewer, const zeno_client_full_event *event)
{
    if (event->event.type == ZENO_CLIENT_EVENT_RESPAWN)
        face_as_spawned(viewer, event);
    zeno_shown_events_add(&viewer->ui, &viewer->events, event);
}

void zeno_viewer_on_game_event(zeno_viewer *viewer, const zeno_game_event *event)
{
    if (event->type == ZENO_GAME_EVENT_ACTION)
        zeno_action_flashes_add(&viewer->ui, &viewer->flashes, event);
    else if (event->type == ZENO_GAME_EVENT_CHAT)
        zeno_chat_add(&viewer->ui, &viewer->chat, event);
}

/* A frame is never begun after a wait, since the client's picture of the world would by then be stale. */
bool zeno_frame_is_due(zeno_viewer *viewer)
{
    if (viewer->window.unfinished_frame != NULL) {
        zeno_window_try_to_present(&viewer->window);
        return false;
    }
    double now = zeno_seconds_of(zeno_clock_now());
    bool is_hidden = (SDL_GetWindowFlags(viewer->window.handle) & SDL_WINDOW_MINIMIZED) != 0;
    double wait = is_hidden ? LONGEST_WAIT_SECONDS : fmin(viewer->next_frame_seconds - now, LONGEST_WAIT_SECONDS);
    if (wait > 0.0) {
        zeno_clock_sleep_until(zeno_nanoseconds_of(now + wait));
        return false;
    }
    uint32_t rate = viewer->options.frame_rate;
    viewer->next_frame_seconds = now + 1.0 / (rate > 0 ? rate : FRAMES_PER_REFRESH * viewer->window.refresh_rate);
    viewer->frame_seconds = (float)(now - viewer->ui.now_seconds);
    viewer->ui.now_seconds = now;
    return true;
}

static vec3s middle_of(const zeno_client_map *map)
{
    vec3s sum = {0};
    uint32_t stride = 1 + map->vertex_count / 4096;
    for (size_t i = 0; i < map->vertex_count; i += stride)
        sum = glms_vec3_add(sum, zeno_point(map->vertices[3 * i], map->vertices[3 * i + 1], map->vertices[3 * i + 2]));
    return glms_vec3_scale(sum, (float)stride / (float)SDL_max(map->vertex_count, 1));
}

/* Whoever watches has the middle of the map below them until there is somebody to follow. */
static void enter_map(zeno_viewer *viewer)
{
    zeno_camera *camera = &viewer->ui.camera;
    if (viewer->entered_map_serial == 0 && !viewer->options.is_scripted && viewer->replay == NULL)
        zeno_take_mouse(viewer, true);
    viewer->entered_map_serial = viewer->ui.scene.map_serial;
    if (viewer->options.role == ZENO_ROLE_PLAYER)
        return;
    camera->yaw_degrees = 25.0f;
    camera->pitch_degrees = -20.0f;
    camera->eye =
        zeno_along(middle_of(&viewer->ui.scene.map), zeno_facing(camera->yaw_degrees, camera->pitch_degrees), -30.0f);
}

static void place_camera(zeno_viewer *viewer)
{
    zeno_camera *camera = &viewer->ui.camera;
    const zeno_scene *scene = &viewer->ui.scene;
    if (camera->mode == ZENO_CAMERA_FREE) {
        float speed = zeno_is_running() ? FAST_FLYING_SPEED : FLYING_SPEED;
        camera->eye = zeno_along(camera->eye, zeno_wish_direction(camera, false), speed * viewer->frame_seconds);
        return;
    }
    if (scene->own_id != ZENO_CLIENT_NOBODY)
        camera->followed = scene->own_id;
    else if (zeno_scene_find(scene, camera->followed) == NULL)
        camera->followed = zeno_scene_next_player(scene, camera->followed, false);
    const zeno_client_player *player = zeno_scene_find(scene, camera->followed);
    if (player == NULL)
        return;
    bool looks_with_player =
        player->id == scene->own_id ? viewer->options.is_scripted : camera->mode == ZENO_CAMERA_FIRST_PERSON;
    if (looks_with_player)
        zeno_camera_turn(camera, player->yaw_degrees - camera->yaw_degrees,
                         player->pitch_degrees - camera->pitch_degrees);
    zeno_camera_follow(camera, scene, player, viewer->frame_seconds);
}

static void draw_scene(zeno_viewer *viewer)
{
    zeno_ui *ui = &viewer->ui;
    float right = ui->canvas.width - (viewer->network.is_shown ? ZENO_PANEL_WIDTH + ZENO_MARGIN : 0.0f);
    ui->tags.count = 0;
    zeno_draw_players(ui, &viewer->events);
    zeno_draw_entities(ui);
    zeno_draw_arrows(ui);
    zeno_draw_action_flashes(ui, &viewer->flashes);
    zeno_draw_hits(ui, &viewer->events);
    zeno_draw_time_effects(ui, zeno_draw_status_texts(ui));
    zeno_draw_feed(ui, &viewer->events, right);
    zeno_draw_step_panel(ui, zeno_buttons_held(&viewer->buttons), right);
    zeno_draw_chat(ui, &viewer->chat);
}

void zeno_frame_begin(zeno_viewer *viewer)
{
    const zeno_scene *scene = &viewer->ui.scene;
    zeno_canvas *canvas = &viewer->ui.canvas;
    int width, height;
    SDL_GL_GetDrawableSize(viewer->window.handle, &width, &height);
    zeno_canvas_begin(canvas, width, height);
    viewer->ui.camera.aspect = canvas->width / canvas->height;
    if (scene->is_ready && scene->map_serial != viewer->entered_map_serial)
        enter_map(viewer);
    if (scene->is_ready)
        place_camera(viewer);
    viewer->ui.frost =
        glm_lerp(1.0f - scene->time_scale, viewer->ui.frost, expf(-viewer->frame_seconds / FROST_SECONDS));

    zeno_draw_list_begin(&viewer->ui.draw_list, viewer->ui.camera.eye,
                         glm_rad(ZENO_FIELD_OF_VIEW_DEGREES) / canvas->height);
    if (scene->is_ready)
        draw_scene(viewer);
}

static void render(zeno_viewer *viewer, bool is_for_screenshot)
{
    zeno_draw_captions(&viewer->ui);
    if (viewer->shows_help)
        zeno_draw_help(&viewer->ui);
    zeno_renderer_take_glyphs(&viewer->renderer, viewer->ui.canvas.font);
    zeno_renderer_prepare(&viewer->renderer, &viewer->ui.scene, &viewer->ui.draw_list, viewer->ui.camera.eye);
    zeno_window_begin_frame(&viewer->window, is_for_screenshot);
    zeno_renderer_draw_world(&viewer->renderer, &viewer->ui.scene, &viewer->ui.camera, &viewer->ui.draw_list,
                             viewer->ui.frost);
    zeno_renderer_draw_canvas(&viewer->renderer, &viewer->ui.canvas);
    zeno_window_end_frame(&viewer->window);
}

static void take_screenshot(zeno_viewer *viewer)
{
    char path[64];
    zeno_error error;
    zeno_unused_path(path, sizeof path, "zeno", "png");
    if (zeno_window_save(&viewer->window, path, &error))
        zeno_ui_notify(&viewer->ui, "saved %s", path);
    else
        zeno_ui_notify(&viewer->ui, "%s", error.message);
    zeno_console_say("%s", viewer->ui.notice);
}

void zeno_frame_end(zeno_viewer *viewer)
{
    render(viewer, viewer->wants_screenshot);
    if (viewer->wants_screenshot)
        take_screenshot(viewer);
    viewer->wants_screenshot = false;
    if (viewer->ui.cursor.was_pressed && viewer->ui.scene.is_ready)
        zeno_take_mouse(viewer, true);
    viewer->ui.cursor.was_pressed = false;
}

bool zeno_frame_end_last(zeno_viewer *viewer, zeno_error *error)
{
    const char *path = viewer->options.screenshot_path;
    if (path == NULL)
        return true;
    render(viewer, true);
    return zeno_window_save(&viewer->window, path, error);
}
