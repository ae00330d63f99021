/* The viewer on a server, as a player or a spectator. */
#include "viewer/frame.h"
#include "viewer/ui/controller_panel.h"
#include "viewer/ui/hud.h"
#include "viewer/ui/models.h"
#include "viewer/ui/overlays.h"

static void cast(zeno_viewer *viewer, uint32_t index)
{
    zeno_client_ability skill;
    if (zeno_client_get_skill(viewer->ui.client, index, &skill))
        zeno_client_cast(viewer->ui.client, index);
}

static void act(zeno_viewer *viewer, zeno_action action, uint32_t index)
{
    zeno_client_ability kind;
    switch (action) {
    case ZENO_ACTION_JUMP:
        zeno_client_jump(viewer->ui.client);
        break;
    case ZENO_ACTION_ARROW:
        if (zeno_client_get_arrow_kind(viewer->ui.client, index, &kind))
            viewer->weapon.arrow_kind = index;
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
        zeno_network_act(&viewer->ui, &viewer->network, action, zeno_sign_of_key(index));
        break;
    case ZENO_ACTION_TUNING:
        viewer->tuner.is_shown = !viewer->tuner.is_shown;
        zeno_take_mouse(viewer, !viewer->tuner.is_shown);
        break;
    case ZENO_ACTION_SELECT:
    case ZENO_ACTION_ADJUST:
    case ZENO_ACTION_SAVE:
        zeno_tuning_act(&viewer->ui, &viewer->tuner, action, zeno_sign_of_key(index));
        break;
    case ZENO_ACTION_ESCAPE:
        viewer->is_leaving |= zeno_client_get_status(viewer->ui.client).state == ZENO_CLIENT_ENDED;
        break;
    default:
        break;
    }
}

static void fire_if_asked(zeno_viewer *viewer)
{
    zeno_weapon *weapon = &viewer->weapon;
    zeno_client_ability kind;
    if (!zeno_client_get_arrow_kind(viewer->ui.client, weapon->arrow_kind, &kind))
        weapon->arrow_kind = 0;
    else if (weapon->has_clicked && weapon->needs_target && weapon->aim.nearest_player == ZENO_CLIENT_NOBODY)
        zeno_ui_notify(&viewer->ui, "%s needs a player near the crosshair", kind.name);
    else if ((weapon->has_clicked || weapon->is_firing) && kind.seconds_until_ready == 0.0 &&
             (!weapon->needs_target || weapon->aim.nearest_player != ZENO_CLIENT_NOBODY))
        zeno_client_fire(viewer->ui.client, weapon->arrow_kind, zeno_point_to_xyz(weapon->aim.point),
                         weapon->needs_target ? weapon->aim.nearest_player : ZENO_CLIENT_NOBODY);
    weapon->has_clicked = false;
}

static void turn_with_mover(zeno_viewer *viewer)
{
    double turned_degrees = zeno_client_get_turn(viewer->ui.client);
    zeno_camera_turn(&viewer->ui.camera, (float)(turned_degrees - viewer->turned_degrees), 0.0f);
    viewer->turned_degrees = turned_degrees;
}

static void steer(zeno_viewer *viewer)
{
    turn_with_mover(viewer);
    const zeno_aim *aim = &viewer->weapon.aim;
    vec3s way = zeno_wish_direction(&viewer->ui.camera, true);
    zeno_client_controls controls = {
        .move_x = way.x,
        .move_z = way.z,
        .yaw_degrees = viewer->ui.camera.yaw_degrees + aim->yaw_offset_degrees,
        .pitch_degrees = glm_clamp(viewer->ui.camera.pitch_degrees + aim->pitch_offset_degrees, -90.0f, 90.0f),
        .run = zeno_is_running(),
    };
    zeno_client_set_controls(viewer->ui.client, &controls);
    fire_if_asked(viewer);
}

static void take_aim(zeno_viewer *viewer, const zeno_client_player *own)
{
    zeno_weapon *weapon = &viewer->weapon;
    zeno_client_flight flight;
    weapon->aim = zeno_camera_aim(&viewer->ui.camera, &viewer->ui.scene);
    if (!zeno_client_preview_arrow(viewer->ui.client, weapon->arrow_kind, zeno_point_to_xyz(weapon->aim.point),
                                   &flight))
        return;
    weapon->needs_target = flight.homing;
    if ((zeno_scene_details(&viewer->ui.scene, own)->allowed_arrows >> weapon->arrow_kind & 1) == 0)
        return;
    if (flight.homing) {
        const zeno_client_player *target = zeno_scene_find(&viewer->ui.scene, weapon->aim.nearest_player);
        if (target == NULL)
            return;
        zeno_xyz chest = zeno_point_to_xyz(zeno_scene_chest(&viewer->ui.scene, target));
        zeno_client_preview_arrow(viewer->ui.client, weapon->arrow_kind, chest, &flight);
    }
    zeno_draw_flight(&viewer->ui, &flight, zeno_arrow_color(weapon->arrow_kind));
}

static void draw_play(zeno_viewer *viewer, const zeno_client_status *status)
{
    const zeno_client_player *own = zeno_scene_find(&viewer->ui.scene, viewer->ui.scene.own_id);
    if (own != NULL && own->alive && !viewer->options.is_scripted)
        take_aim(viewer, own);
    if (viewer->network.is_shown)
        zeno_draw_network(&viewer->ui, &viewer->network, &viewer->events.corrections);
    if (own != NULL)
        zeno_draw_player_hud(&viewer->ui, own, viewer->weapon.arrow_kind);
    if (viewer->shows_controller)
        zeno_draw_controller(&viewer->ui);
    if (viewer->tuner.is_shown)
        zeno_draw_tuning(&viewer->ui, &viewer->tuner, viewer->shows_controller ? ZENO_PANEL_WIDTH + ZENO_MARGIN : 0.0f);
    if (zeno_action_is_held(ZENO_ACTION_SCORES, 0)) {
        zeno_client_scores scores;
        zeno_client_get_scores(viewer->ui.client, &scores);
        zeno_draw_scores(&viewer->ui, status->server_name, &scores);
    }
}

static void lay_out_frame(zeno_viewer *viewer)
{
    zeno_client_status status = zeno_client_get_status(viewer->ui.client);
    viewer->ui.event_seconds += (double)viewer->frame_seconds;
    zeno_scene_read_client(&viewer->ui.scene, viewer->ui.client, viewer->options.role == ZENO_ROLE_SPECTATOR);
    zeno_frame_begin(viewer);
    if (status.state == ZENO_CLIENT_PLAYING && viewer->ui.scene.is_ready)
        draw_play(viewer, &status);
    else
        zeno_draw_status(&viewer->ui, viewer->options.source, &status, viewer->shows_help);
}

bool zeno_viewer_update(zeno_viewer *viewer, zeno_client *client)
{
    const zeno_camera *camera = &viewer->ui.camera;
    viewer->ui.client = client;
    zeno_take_input(viewer, act);
    if (viewer->options.role == ZENO_ROLE_PLAYER && !viewer->options.is_scripted)
        steer(viewer);
    zeno_network_sample(&viewer->ui, &viewer->network);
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
    viewer->ui.client = client;
    lay_out_frame(viewer);
    bool is_saved = zeno_frame_end_last(viewer, error);
    bool lingers = !viewer->options.is_unattended && zeno_client_get_status(client).state == ZENO_CLIENT_ENDED;
    zeno_take_mouse(viewer, false);
    while (lingers && zeno_viewer_update(viewer, client))
        zeno_client_update(client);
    return is_saved;
}
