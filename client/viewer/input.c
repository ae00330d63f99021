/* The keyboard and the mouse, and the actions that every role has. */
#include "program/process.h"
#include "viewer/frame.h"

#define DEGREES_PER_PIXEL 0.12f

static float held(zeno_action action, uint32_t index)
{
    return zeno_action_is_held(action, index) ? 1.0f : 0.0f;
}

vec3s zeno_wish_direction(const zeno_camera *camera, bool is_level)
{
    vec3s forward = zeno_facing(camera->yaw_degrees, is_level ? 0.0f : camera->pitch_degrees);
    vec3s way = glms_vec3_scale(forward, held(ZENO_ACTION_MOVE, 0) - held(ZENO_ACTION_MOVE, 2));
    way = zeno_along(way, zeno_right_of(camera->yaw_degrees), held(ZENO_ACTION_MOVE, 3) - held(ZENO_ACTION_MOVE, 1));
    if (!is_level)
        way.y += held(ZENO_ACTION_CLIMB, 1) - held(ZENO_ACTION_CLIMB, 0);
    return glms_vec3_normalize(way);
}

bool zeno_is_running(void)
{
    return zeno_action_is_held(ZENO_ACTION_RUN, 0) || zeno_action_is_held(ZENO_ACTION_RUN, 1);
}

void zeno_take_mouse(zeno_viewer *viewer, bool is_taken)
{
    SDL_SetRelativeMouseMode(is_taken ? SDL_TRUE : SDL_FALSE);
    viewer->ui.cursor = (zeno_cursor){0};
    viewer->weapon.is_firing = false;
}

/* The client is told of each change as it comes, so that a tap between two frames is a press. */
static void send_buttons(const zeno_viewer *viewer)
{
    if (viewer->options.role == ZENO_ROLE_PLAYER && !viewer->options.is_scripted)
        zeno_client_set_buttons(viewer->ui.client, zeno_buttons_held(&viewer->buttons));
}

static void take_button_key(zeno_viewer *viewer, int key, bool is_down)
{
    zeno_buttons_take_key(&viewer->buttons, viewer->ui.client, key, is_down);
    send_buttons(viewer);
}

static void open_chat(zeno_viewer *viewer)
{
    zeno_chat_open(&viewer->ui, &viewer->chat);
    if (!viewer->chat.is_open)
        return;
    viewer->weapon.is_firing = false;
    viewer->buttons = (zeno_buttons){0};
    send_buttons(viewer);
}

static void act_on_camera(zeno_viewer *viewer, zeno_action action, uint32_t index)
{
    zeno_camera *camera = &viewer->ui.camera;
    bool is_player = viewer->options.role == ZENO_ROLE_PLAYER;
    if (action == ZENO_ACTION_CAMERA) {
        camera->mode = (camera->mode + 1) % (is_player ? ZENO_CAMERA_FREE : ZENO_CAMERA_FREE + 1);
    } else if (action == ZENO_ACTION_FOLLOW) {
        camera->followed = zeno_scene_next_player(&viewer->ui.scene, camera->followed, index == 0);
        if (camera->mode == ZENO_CAMERA_FREE)
            camera->mode = ZENO_CAMERA_THIRD_PERSON;
    } else if (!is_player) {
        camera->mode = ZENO_CAMERA_FREE;
    }
}

static void toggle_full_screen(SDL_Window *window)
{
    bool is_full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void press_key(zeno_viewer *viewer, const SDL_KeyboardEvent *key, zeno_action_handler *act)
{
    uint32_t index;
    const zeno_binding *binding = zeno_binding_find(viewer->options.role, key->keysym.scancode, &index);
    if (binding == NULL || (key->repeat && !binding->repeats))
        return;
    switch (binding->action) {
    case ZENO_ACTION_MOVE:
    case ZENO_ACTION_CLIMB:
    case ZENO_ACTION_CAMERA:
    case ZENO_ACTION_FOLLOW:
        act_on_camera(viewer, binding->action, index);
        break;
    case ZENO_ACTION_CHAT:
        open_chat(viewer);
        break;
    case ZENO_ACTION_HELP:
        viewer->shows_help = !viewer->shows_help;
        break;
    case ZENO_ACTION_ESCAPE:
        if (!viewer->ui.scene.is_ready)
            viewer->is_leaving = true;
        else if (!viewer->shows_help)
            zeno_take_mouse(viewer, !SDL_GetRelativeMouseMode());
        viewer->shows_help = false;
        act(viewer, binding->action, index);
        break;
    case ZENO_ACTION_QUIT:
        viewer->is_leaving = true;
        break;
    case ZENO_ACTION_FULL_SCREEN:
        toggle_full_screen(viewer->window.handle);
        break;
    case ZENO_ACTION_SCREENSHOT:
        viewer->wants_screenshot = true;
        break;
    default:
        act(viewer, binding->action, index);
    }
}

static vec2s on_canvas(const zeno_viewer *viewer, int x, int y)
{
    int width;
    SDL_GetWindowSize(viewer->window.handle, &width, NULL);
    return glms_vec2_scale((vec2s){{(float)x, (float)y}}, viewer->ui.canvas.width / (float)width);
}

static void move_mouse(zeno_viewer *viewer, const SDL_MouseMotionEvent *motion)
{
    if (SDL_GetRelativeMouseMode())
        zeno_camera_turn(&viewer->ui.camera, -DEGREES_PER_PIXEL * (float)motion->xrel,
                         -DEGREES_PER_PIXEL * (float)motion->yrel);
    else
        viewer->ui.cursor.place = on_canvas(viewer, motion->x, motion->y);
}

static void use_button(zeno_viewer *viewer, const SDL_MouseButtonEvent *button)
{
    bool is_down = button->state == SDL_PRESSED;
    if (button->button != SDL_BUTTON_LEFT) {
        take_button_key(viewer, ZENO_MOUSE_KEY(button->button), is_down && SDL_GetRelativeMouseMode());
    } else if (SDL_GetRelativeMouseMode()) {
        viewer->weapon.is_firing = is_down;
        viewer->weapon.has_clicked |= is_down;
    } else if (is_down) {
        vec2s place = on_canvas(viewer, button->x, button->y);
        viewer->ui.cursor = (zeno_cursor){place, place, .is_down = true, .was_pressed = true};
    } else {
        viewer->ui.cursor.is_down = false;
    }
}

static void turn_wheel(zeno_viewer *viewer, int notches)
{
    zeno_client_ability kind;
    uint32_t next = viewer->weapon.arrow_kind + (notches < 0) - (notches > 0);
    if (viewer->tuner.is_shown && !SDL_GetRelativeMouseMode() && notches != 0)
        zeno_tuning_act(&viewer->ui, &viewer->tuner, ZENO_ACTION_SELECT, -notches);
    else if (viewer->ui.client != NULL && zeno_client_get_arrow_kind(viewer->ui.client, next, &kind))
        viewer->weapon.arrow_kind = next;
}

void zeno_take_input(zeno_viewer *viewer, zeno_action_handler *act)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (zeno_chat_take_event(&viewer->ui, &viewer->chat, &event))
            continue;
        if (event.type == SDL_KEYUP || (event.type == SDL_KEYDOWN && !event.key.repeat))
            take_button_key(viewer, (int)event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        if (event.type == SDL_QUIT)
            viewer->is_leaving = true;
        else if (event.type == SDL_KEYDOWN)
            press_key(viewer, &event.key, act);
        else if (event.type == SDL_MOUSEMOTION)
            move_mouse(viewer, &event.motion);
        else if (event.type == SDL_MOUSEWHEEL)
            turn_wheel(viewer, event.wheel.y);
        else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            use_button(viewer, &event.button);
    }
    viewer->is_leaving |= zeno_stop_requested();
}
