/* A small step. READS_A_GLOBAL and MISCOUNTS each build a faulty one with the same identity. */
#include <zeno/step.h>

#ifndef NAME
#define NAME "tally"
#endif

enum {
    DASH = 1 << 0,
    CROUCH = 1 << 1,
    COLLECT = 1 << 2,
    BREAK_A_RULE = 1 << 3,
};

enum {
    PRESSES,
    DEBT,
    DICE,
    AMMO,
    EVER_PRESSED,
    EVER_HELD,
};

static void step(zeno_step_player *player)
{
    player->vars[PRESSES] += player->pressed != 0;
    player->vars[EVER_PRESSED] |= (int32_t)player->pressed;
    player->vars[EVER_HELD] |= (int32_t)player->held;
    if (player->pressed & DASH) {
        player->launch = (zeno_vec3){(double)player->parameters[0], 1.0, 0.0};
        player->actions = 1;
    }
    if (player->held & CROUCH)
        player->rules.height = 1.0f;
    if (player->held & BREAK_A_RULE)
        player->rules.speed = -1.0f;
    for (size_t i = 0; i < player->touching_count && player->pressed & COLLECT; i++) {
        player->vars[DEBT] -= player->touching[i].fields[0] * (int32_t)player->parameters[1];
#ifdef MISCOUNTS
        player->vars[DEBT]--;
#endif
    }
#ifdef READS_A_GLOBAL
    static int32_t calls;
    player->vars[DICE] = ++calls;
#endif
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step description = {
        ZENO_STEP_VERSION,
        NAME,
        "same",
        step,
        .parameters = {{"dash_speed", 10, 0, 50}, {"price", 1, 0, 50}},
        .shown_vars = 1U << AMMO,
        .var_names = {"presses", "debt", "dice", "ammo"},
        .action_names = {"dash"},
    };
    return &description;
}
