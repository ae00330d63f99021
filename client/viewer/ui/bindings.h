/* What each key does. One table serves both the keyboard and the help. Keys are places, so WASD is ZQSD on a French
 * keyboard, and the help says so. */
#ifndef ZENO_VIEWER_UI_BINDINGS_H
#define ZENO_VIEWER_UI_BINDINGS_H

#include "viewer/ui/role.h"

#include <SDL.h>
#include <stdbool.h>

enum {
    ZENO_MOST_BOUND_KEYS = 8
};

typedef enum zeno_action {
    ZENO_ACTION_MOUSE, /* only for the help */
    ZENO_ACTION_MOVE,  /* forward, left, back, right */
    ZENO_ACTION_RUN,
    ZENO_ACTION_JUMP,
    ZENO_ACTION_ARROW,
    ZENO_ACTION_SKILL,
    ZENO_ACTION_CAMERA,
    ZENO_ACTION_SCORES,
    ZENO_ACTION_CHAT,
    ZENO_ACTION_PAUSE,
    ZENO_ACTION_RESTART,
    ZENO_ACTION_HELP,
    ZENO_ACTION_CONTROLLER,
    ZENO_ACTION_NETWORK,
    ZENO_ACTION_TUNING,
    ZENO_ACTION_SAVE,
    ZENO_ACTION_ESCAPE,
    ZENO_ACTION_QUIT,
    ZENO_ACTION_FULL_SCREEN,
    ZENO_ACTION_SCREENSHOT,

    /* Each of these has two keys: for less, and for more. */
    ZENO_ACTION_CLIMB,
    ZENO_ACTION_FOLLOW,
    ZENO_ACTION_LATENCY,
    ZENO_ACTION_LOSS,
    ZENO_ACTION_SELECT,
    ZENO_ACTION_ADJUST,
    ZENO_ACTION_SEEK,
    ZENO_ACTION_SPEED,
} zeno_action;

typedef struct zeno_binding {
    zeno_action action;
    unsigned roles;
    const char *help;
    SDL_Scancode keys[ZENO_MOST_BOUND_KEYS];
    const char *label; /* in place of the keys' names */
    bool repeats;      /* while its key is held */
} zeno_binding;

extern const zeno_binding ZENO_BINDINGS[];
extern const size_t ZENO_BINDING_COUNT;

/* NULL if the key does nothing in the role. `index` is its place among the binding's keys. */
const zeno_binding *zeno_binding_find(zeno_viewer_role role, SDL_Scancode key, uint32_t *index);

/* Nothing is held while text is being typed. */
bool zeno_action_is_held(zeno_action action, uint32_t index);

/* The name lives until the next call. */
const char *zeno_action_key_name(zeno_action action, uint32_t index);

/* Of an action that has a key for less and a key for more. */
static inline double zeno_sign_of_key(uint32_t index)
{
    return index == 0 ? -1.0 : 1.0;
}

#endif
