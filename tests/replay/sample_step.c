#include "sample_game.h"

static void step(zeno_step_player *player)
{
    for (size_t i = 0; i < player->touching_count; i++)
        player->vars[SAMPLE_VAR_SUM] ^= player->touching[i].fields[0];
    if ((player->held & SAMPLE_CROUCH) != 0) {
        player->rules.radius = 0.25f;
        player->rules.height = 1.0f;
        player->rules.speed = player->parameters[0];
        player->allowed_skills = 1;
    }
    if ((player->pressed & SAMPLE_WAVE) != 0) {
        player->vars[SAMPLE_VAR_WAVES] = player->vars[SAMPLE_VAR_WAVES] % 1000 + 1;
        player->actions = 1U << SAMPLE_WAVE_ACTION;
    }
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step sample = {.version = ZENO_STEP_VERSION,
                                     .name = "sample",
                                     .source_hash = "first",
                                     .step = step,
                                     .parameters = {{"crouch_speed", 2, 0, 10}},
                                     .var_names = {"sum"}};
    return &sample;
}
