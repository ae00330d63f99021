/* The keys and mouse buttons that press a game's 16 buttons. A key that casts one of the match's skills presses none,
 * so each button that shares a key with a skill has another. */
#ifndef ZENO_VIEWER_UI_BUTTONS_H
#define ZENO_VIEWER_UI_BUTTONS_H

#include "viewer/ui/bindings.h"
#include "zeno/client.h"

enum {
    ZENO_KEYS_PER_BUTTON = 3
};

/* A key is a scancode, or this for a button of the mouse. */
#define ZENO_MOUSE_KEY(button) (SDL_NUM_SCANCODES + (button))

/* Which keys are down: for each of a button's keys, a bit for each button. */
typedef struct zeno_buttons {
    uint32_t down[ZENO_KEYS_PER_BUTTON];
} zeno_buttons;

void zeno_buttons_take_key(zeno_buttons *buttons, const zeno_client *client, int key, bool is_down);
uint32_t zeno_buttons_held(const zeno_buttons *buttons);

/* Of the keys that press a button in this match, counting from 0; NULL past the last. It lives until the next call. */
const char *zeno_button_key_name(const zeno_client *client, uint32_t button, uint32_t index);

#endif
