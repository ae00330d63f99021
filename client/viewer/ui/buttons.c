#include "viewer/ui/buttons.h"

#define KEY(name) SDL_SCANCODE_##name
#define MOUSE(name) ZENO_MOUSE_KEY(SDL_BUTTON_##name)

static const int KEYS[ZENO_STEP_BUTTONS][ZENO_KEYS_PER_BUTTON] = {
    {KEY(F), KEY(LALT), MOUSE(X2)},
    {KEY(C), KEY(LCTRL), MOUSE(X1)},
    {MOUSE(RIGHT), KEY(T)},
    {KEY(G), KEY(B)},
    {KEY(X), MOUSE(MIDDLE)},
    {KEY(Z), KEY(GRAVE)},
    {KEY(Y)},
    {KEY(U)},
    {KEY(I)},
    {KEY(O)},
    {KEY(P)},
    {KEY(J)},
    {KEY(K)},
    {KEY(L)},
    {KEY(N)},
    {KEY(M)},
};

static bool is_free(const zeno_client *client, int key)
{
    uint32_t index;
    zeno_client_ability skill;
    if (key >= SDL_NUM_SCANCODES)
        return true;
    const zeno_binding *binding = zeno_binding_find(ZENO_ROLE_PLAYER, (SDL_Scancode)key, &index);
    if (binding == NULL)
        return key != KEY(UNKNOWN);
    return binding->action == ZENO_ACTION_SKILL && (client == NULL || !zeno_client_get_skill(client, index, &skill));
}

void zeno_buttons_take_key(zeno_buttons *buttons, const zeno_client *client, int key, bool is_down)
{
    for (uint32_t button = 0; button < ZENO_STEP_BUTTONS; button++) {
        for (size_t i = 0; i < ZENO_KEYS_PER_BUTTON; i++) {
            if (KEYS[button][i] != key)
                continue;
            buttons->down[i] &= ~(1U << button);
            buttons->down[i] |= (uint32_t)(is_down && is_free(client, key)) << button;
        }
    }
}

uint32_t zeno_buttons_held(const zeno_buttons *buttons)
{
    uint32_t held = 0;
    for (size_t i = 0; i < ZENO_KEYS_PER_BUTTON; i++)
        held |= buttons->down[i];
    return held;
}

const char *zeno_button_key_name(const zeno_client *client, uint32_t button, uint32_t index)
{
    static const char *const mouse_names[] = {
        [SDL_BUTTON_MIDDLE] = "Middle button",
        [SDL_BUTTON_RIGHT] = "Right button",
        [SDL_BUTTON_X1] = "Mouse 4",
        [SDL_BUTTON_X2] = "Mouse 5",
    };
    for (size_t i = 0; i < ZENO_KEYS_PER_BUTTON; i++) {
        int key = KEYS[button][i];
        if (is_free(client, key) && index-- == 0)
            return key >= SDL_NUM_SCANCODES ? mouse_names[key - SDL_NUM_SCANCODES]
                                            : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
    }
    return NULL;
}
