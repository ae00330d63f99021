/* The viewer on a server, as a player or a spectator. */
#include "viewer/state.h"

#define SPAWN_PITCH_DEGREES (-8.0f)

static void cast(zeno_viewer *viewer, uint32_t index)
{
    zeno_client_ability skill;
    if (zeno_client_get_skill(viewer->client, index, &skill))
        zeno_client_cast(viewer->client, index);
}

static void act(zeno_viewer *viewer, zeno_action action, uint32_t index)
{
    zeno_client_ability kind;
    switch (action) {
    case ZENO_ACTION_JUMP:
        zeno_client_jump(viewer->client);
        break;
    case ZENO_ACTION_ARROW:
        if (zeno_client_get_arrow_kind(viewer->client, index, &kind))
            viewer->pilot.arrow_kind = index;
        break;
    case ZENO_ACTION_SKILL:
        cast(viewer, index);
        break;
    case ZENO_ACTION_CONTROLLER:
        viewer->shows_controller = !viewer->shows_controller;
        break;
    case ZENO_ACTION_NETWORK:
    case ZENO_ACTION_LATENCY:
    case ZENO_ACTION_LOSS:
        zeno_network_act(viewer, action, zeno_sign_of_key(index));
        break;
    case ZENO_ACTION_TUNING:
    case ZENO_ACTION_SELECT:
    case ZENO_ACTION_ADJUST:
    case ZENO_ACTION_SAVE:
        zeno_tuning_act(viewer, action, zeno_sign_of_key(index));
        break;
    case ZENO_ACTION_ESCAPE:
        viewer->is_leaving |= zeno_client_get_status(viewer->client).state == ZENO_CLIENT_ENDED;
        break;
    default:
        break;
    }
}

static void face_as_spawned(zeno_viewer *viewer)
{
    zeno_client_self self;
    zeno_client_spawn spawn;
    bool is_alive = zeno_client_get_self(viewer->client, &self) && self.player.alive;
    if (is_alive && !viewer->pilot.was_alive && zeno_client_find_spawn(viewer->client, self.exact_position, &spawn)) {
        viewer->camera.yaw_degrees = spawn.yaw_degrees;
        viewer->camera.pitch_degrees = SPAWN_PITCH_DEGREES;
    }
    viewer->pilot.was_alive = is_alive;
}

static void fire_if_asked(zeno_viewer *viewer)
{
    zeno_pilot *pilot = &viewer->pilot;
    zeno_client_ability kind;
    if (!zeno_client_get_arrow_kind(viewer->client, pilot->arrow_kind, &kind))
        pilot->arrow_kind = 0;
    else if (pilot->has_clicked && pilot->needs_target && pilot->aim.nearest_player == ZENO_CLIENT_NOBODY)
        zeno_viewer_notify(viewer, "%s needs a player near the crosshair", kind.name);
    else if ((pilot->has_clicked || pilot->is_firing) && kind.seconds_until_ready == 0.0 &&
             (!pilot->needs_target || pilot->aim.nearest_player != ZENO_CLIENT_NOBODY))
        zeno_client_fire(viewer->client, pilot->arrow_kind, zeno_point_to_xyz(pilot->aim.point),
                         pilot->needs_target ? pilot->aim.nearest_player : ZENO_CLIENT_NOBODY);
    pilot->has_clicked = false;
}

static void steer(zeno_viewer *viewer)
{
    face_as_spawned(viewer);
    vec3s way = zeno_wished_way(&viewer->camera, true);
    zeno_client_controls controls = {
        .move_x = way.x,
        .move_z = way.z,
        .yaw_degrees = viewer->camera.yaw_degrees,
        .pitch_degrees = viewer->camera.pitch_degrees,
        .run = zeno_is_running(),
    };
    zeno_client_set_controls(viewer->client, &controls);
    fire_if_asked(viewer);
}

static void take_aim(zeno_viewer *viewer)
{
    zeno_pilot *pilot = &viewer->pilot;
    zeno_client_flight flight;
    pilot->aim = zeno_camera_aim(&viewer->camera, &viewer->scene);
    if (!zeno_client_preview_arrow(viewer->client, pilot->arrow_kind, zeno_point_to_xyz(pilot->aim.point), &flight))
        return;
    pilot->needs_target = flight.homing;
    if (flight.homing) {
        const zeno_client_player *target = zeno_scene_find(&viewer->scene, pilot->aim.nearest_player);
        if (target == NULL)
            return;
        zeno_xyz chest = zeno_point_to_xyz(zeno_scene_chest(&viewer->scene, target));
        zeno_client_preview_arrow(viewer->client, pilot->arrow_kind, chest, &flight);
    }
    zeno_draw_flight(viewer, &flight, zeno_arrow_color(pilot->arrow_kind));
}

static void draw_play(zeno_viewer *viewer, const zeno_client_status *status)
{
    const zeno_client_player *own = zeno_scene_find(&viewer->scene, viewer->scene.own_id);
    if (own != NULL && own->alive && !viewer->options.is_scripted)
        take_aim(viewer);
    if (viewer->shows_network)
        zeno_draw_network(viewer);
    if (own != NULL)
        zeno_draw_player_hud(viewer, own);
    if (viewer->shows_controller)
        zeno_draw_controller(viewer);
    if (viewer->shows_tuning)
        zeno_draw_tuning(viewer, viewer->shows_controller ? ZENO_PANEL_WIDTH + ZENO_MARGIN : 0.0f);
    if (zeno_action_is_held(ZENO_ACTION_SCORES, 0)) {
        zeno_client_scores scores;
        zeno_client_get_scores(viewer->client, &scores);
        zeno_draw_scores(viewer, status->server_name, &scores);
    }
}

static void lay_out_frame(zeno_viewer *viewer)
{
    zeno_client_status status = zeno_client_get_status(viewer->client);
    viewer->story_seconds += (double)viewer->frame_seconds;
    zeno_scene_read_client(&viewer->scene, viewer->client, viewer->options.role == ZENO_ROLE_SPECTATOR);
    zeno_frame_begin(viewer);
    if (status.state == ZENO_CLIENT_PLAYING && viewer->scene.is_ready)
        draw_play(viewer, &status);
    else
        zeno_draw_status(viewer, &status);
}

bool zeno_viewer_attend(zeno_viewer *viewer, zeno_client *client)
{
    const zeno_camera *camera = &viewer->camera;
    viewer->client = client;
    zeno_take_input(viewer, act);
    if (viewer->options.role == ZENO_ROLE_PLAYER && !viewer->options.is_scripted)
        steer(viewer);
    zeno_network_sample(viewer);
    if (zeno_frame_is_due(viewer)) {
        lay_out_frame(viewer);
        zeno_frame_end(viewer);
        zeno_client_set_viewpoint(client, zeno_point_to_xyz(camera->eye),
                                  camera->mode == ZENO_CAMERA_FREE ? ZENO_CLIENT_NOBODY : camera->followed);
    }
    return !viewer->is_leaving;
}

bool zeno_viewer_finish(zeno_viewer *viewer, zeno_client *client, zeno_error *error)
{
    viewer->client = client;
    lay_out_frame(viewer);
    bool is_saved = zeno_frame_end_last(viewer, error);
    bool lingers = !viewer->options.is_unattended && zeno_client_get_status(client).state == ZENO_CLIENT_ENDED;
    zeno_take_mouse(viewer, false);
    while (lingers && zeno_viewer_attend(viewer, client))
        zeno_client_update(client);
    return is_saved;
}
