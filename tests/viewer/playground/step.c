/* A step in which every press raises the action of the same number. Button 1 crouches, which bars arrows and skills. */
#include "zeno/step.h"

enum {
    CROUCH = 1 << 1,
    PRESSES = 0,
    SPEED = 0,
};

static void step(zeno_step_player *player)
{
    player->actions = player->pressed;
    player->vars[PRESSES] += __builtin_popcount(player->pressed);
    player->rules.speed = player->parameters[SPEED];
    if (player->held & CROUCH) {
        player->rules.height = 1.0f;
        player->allowed_arrows = player->allowed_skills = 0;
    }
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step playground = {
        .version = ZENO_STEP_VERSION,
        .name = "playground",
        .source_hash = ZENO_STEP_SOURCE_HASH,
        .step = step,
        .parameters = {{"walking_speed", 5.0f, 0.0f, 40.0f}},
        .shown_vars = 1 << PRESSES,
        .var_names = {"presses"},
        .button_names = {"dash", "crouch", "shoot", "class"},
    };
    return &playground;
}
