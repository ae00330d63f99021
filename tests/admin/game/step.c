/* Shows its two parameters in the first two vars, and makes every capsule short. */
#include <zeno/step.h>

static void step(zeno_step_player *player)
{
    player->vars[0] = (int32_t)player->parameters[0];
    player->vars[1] = (int32_t)player->parameters[1];
    player->rules.height = 1.25f;
    player->actions = 1;
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step entry = {
        ZENO_STEP_VERSION,
        STEP_NAME,
        ZENO_STEP_SOURCE_HASH,
        step,
        {{"dash_speed", 12, 1, 40}, {"fuel", 3, 0, 9}},
        0,
        {"dash"},
        {"dash"},
        {"dash"},
    };
    return STEP_NAME[0] != '\0' ? &entry : NULL;
}
