/* A step whose vars come out differently in every floating-point mode but the default. */
#include <zeno/step.h>

enum {
    DENORMALS,
    ROUNDING,
};

static void step(zeno_step_player *player)
{
    volatile float denormal = player->parameters[0] * 0x1p-100f * 0x1p-40f;
    player->vars[DENORMALS] += denormal * 0x1p100f > 0.0f;

    /* To the nearest, the first rounds down and the second up. */
    volatile float one = player->parameters[0];
    player->vars[ROUNDING] += one + 0x1p-25f == one && one - 0x1p-26f == one;
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step description = {
        ZENO_STEP_VERSION, "delicate", ZENO_STEP_SOURCE_HASH, step, .parameters = {{"one", 1, 1, 2}},
    };
    return &description;
}
