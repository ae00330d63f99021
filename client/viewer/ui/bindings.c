#include "viewer/ui/bindings.h"

#define KEY(name) SDL_SCANCODE_##name

enum {
    PLAYER = ZENO_ROLE_PLAYER,
    REPLAY = ZENO_ROLE_REPLAY,
    WATCHER = ZENO_ROLE_SPECTATOR | ZENO_ROLE_REPLAY,
    LIVE = ZENO_ROLE_PLAYER | ZENO_ROLE_SPECTATOR,
    ALL = LIVE | REPLAY,
};

const zeno_binding ZENO_BINDINGS[] = {
    {ZENO_ACTION_MOVE, ALL, "Move", .keys = {KEY(W), KEY(A), KEY(S), KEY(D)}},
    {ZENO_ACTION_MOUSE, ALL, "Look", .label = "Mouse"},
    {ZENO_ACTION_RUN, ALL, "Go faster", {KEY(LSHIFT), KEY(RSHIFT)}, .label = "Shift"},
    {ZENO_ACTION_JUMP, PLAYER, "Jump", .keys = {KEY(SPACE)}},
    {ZENO_ACTION_CLIMB, WATCHER, "Fly down, up", .keys = {KEY(Q), KEY(E)}},
    {ZENO_ACTION_MOUSE, PLAYER, "Fire", .label = "Left button"},
    {ZENO_ACTION_ARROW, PLAYER, "Choose an arrow", .label = "1 to 8, wheel",
     .keys = {KEY(1), KEY(2), KEY(3), KEY(4), KEY(5), KEY(6), KEY(7), KEY(8)}},
    {ZENO_ACTION_SKILL, PLAYER, "Cast a time skill",
     .keys = {KEY(Q), KEY(E), KEY(R), KEY(F), KEY(G), KEY(Z), KEY(X), KEY(C)}},
    {ZENO_ACTION_FOLLOW, WATCHER, "Follow previous, next", .keys = {KEY(B), KEY(N)}},
    {ZENO_ACTION_CAMERA, ALL, "Change the camera", .keys = {KEY(V)}},
    {ZENO_ACTION_SCORES, ALL, "Scoreboard, while held", .keys = {KEY(TAB)}},
    {ZENO_ACTION_CHAT, LIVE, "Chat", {KEY(RETURN), KEY(KP_ENTER)}, .label = "Enter"},
    {ZENO_ACTION_PAUSE, REPLAY, "Pause, play", .keys = {KEY(SPACE)}},
    {ZENO_ACTION_SEEK, REPLAY, "Back, on by 5 s", {KEY(LEFT), KEY(RIGHT)}, .repeats = true},
    {ZENO_ACTION_SPEED, REPLAY, "Slower, faster", .keys = {KEY(DOWN), KEY(UP)}},
    {ZENO_ACTION_RESTART, REPLAY, "Back to the start", .keys = {KEY(HOME)}},
    {ZENO_ACTION_ESCAPE, ALL, "Free, take the mouse", .keys = {KEY(ESCAPE)}},
    {ZENO_ACTION_HELP, ALL, "This help", .keys = {KEY(F1), KEY(H)}},
    {ZENO_ACTION_CONTROLLER, PLAYER, "Inspect the controller", .keys = {KEY(F2)}},
    {ZENO_ACTION_NETWORK, LIVE, "Inspect the network", .keys = {KEY(F3)}},
    {ZENO_ACTION_LATENCY, LIVE, "Less, more latency", {KEY(LEFTBRACKET), KEY(RIGHTBRACKET)}, .repeats = true},
    {ZENO_ACTION_LOSS, LIVE, "Less, more loss", {KEY(MINUS), KEY(EQUALS)}, .repeats = true},
    {ZENO_ACTION_TUNING, LIVE, "Tune the rules", .keys = {KEY(F4)}},
    {ZENO_ACTION_SELECT, LIVE, "Choose a rule", {KEY(UP), KEY(DOWN)}, .repeats = true},
    {ZENO_ACTION_ADJUST, LIVE, "Change the rule", {KEY(LEFT), KEY(RIGHT)}, .repeats = true},
    {ZENO_ACTION_SAVE, LIVE, "Save rules as a config", .keys = {KEY(F5)}},
    {ZENO_ACTION_QUIT, ALL, "Leave", .keys = {KEY(F10)}},
    {ZENO_ACTION_FULL_SCREEN, ALL, "Full screen", .keys = {KEY(F11)}},
    {ZENO_ACTION_SCREENSHOT, ALL, "Screenshot", .keys = {KEY(F12)}},
};

const size_t ZENO_BINDING_COUNT = SDL_arraysize(ZENO_BINDINGS);

const zeno_binding *zeno_binding_find(zeno_viewer_role role, SDL_Scancode key, uint32_t *index)
{
    for (const zeno_binding *binding = ZENO_BINDINGS; binding < ZENO_BINDINGS + ZENO_BINDING_COUNT; binding++) {
        for (*index = 0; (binding->roles & role) != 0 && *index < ZENO_MOST_BOUND_KEYS; ++*index) {
            if (binding->keys[*index] == key && key != KEY(UNKNOWN))
                return binding;
        }
    }
    return NULL;
}

static SDL_Scancode key_of(zeno_action action, uint32_t index)
{
    for (size_t i = 0; i < ZENO_BINDING_COUNT && index < ZENO_MOST_BOUND_KEYS; i++) {
        if (ZENO_BINDINGS[i].action == action)
            return ZENO_BINDINGS[i].keys[index];
    }
    return KEY(UNKNOWN);
}

bool zeno_action_is_held(zeno_action action, uint32_t index)
{
    return !SDL_IsTextInputActive() && SDL_GetKeyboardState(NULL)[key_of(action, index)] != 0;
}

const char *zeno_action_key_name(zeno_action action, uint32_t index)
{
    return SDL_GetKeyName(SDL_GetKeyFromScancode(key_of(action, index)));
}
