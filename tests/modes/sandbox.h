/* A world and a mode with no server or clients around them, for tests that need exact inputs, ticks and warnings. */
#ifndef ZENO_TESTS_MODES_SANDBOX_H
#define ZENO_TESTS_MODES_SANDBOX_H

#include "mode/runner.h"
#include "modes/puppet.h"

enum {
    SANDBOX_PLAYERS = 16
};

extern struct sandbox {
    /* To set before opening. The hooks may also be set later. */
    zeno_mode mode;
    zeno_rules rules;
    uint32_t bot_count;

    zeno_input inputs[SANDBOX_PLAYERS]; /* for each tick from now on; a shot or a cast lasts one */
    zeno_map *map;
    zeno_world *world;
    zeno_mode_runner *runner;
    char heard[4096]; /* what the hooks noted and the warnings, each followed by "; " */
} sandbox;

extern zeno_game *game;

/* Gives each player the capsule that their vars 0 and 1 name: a height and a radius in centimetres, unless 0. */
extern const zeno_step SIZING_STEP;

/* A suite's `.init` and `.fini`. */
void sandbox_prepare(void);
void sandbox_close(void);

/* On a floor with the boxes. */
void sandbox_open(const zeno_box *boxes, size_t count);

/* Each runs a tick or two. */
void sandbox_join(uint32_t player, zeno_game_xyz position);
void sandbox_resize(uint32_t player, int32_t height_centimetres, int32_t radius_centimetres);

void sandbox_leave(uint32_t player);
void sandbox_run(int ticks);
void sandbox_shoot(uint32_t player, double x, double y, double z);
uint32_t sandbox_add_sphere(double x, double y, double z);
uint32_t sandbox_add_solid(zeno_vec3 position, zeno_vec3 extent);
zeno_entity sandbox_entity(uint32_t id);
zeno_game_player sandbox_player(uint32_t player);

__attribute__((format(printf, 1, 2))) void sandbox_note(const char *format, ...);

/* Runs, and checks all that was heard since the last check. */
#define sandbox_expect(ticks, text)            \
    do {                                       \
        sandbox_run(ticks);                    \
        cr_assert_str_eq(sandbox.heard, text); \
        sandbox.heard[0] = '\0';               \
    } while (false)

/* The call is refused both times, and logged the first. */
#define sandbox_expect_refusal(call, warning) \
    do {                                      \
        cr_assert_not(call);                  \
        cr_assert_not(call);                  \
        sandbox_expect(0, warning "; ");      \
    } while (false)

#endif
