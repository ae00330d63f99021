/* What follows the struct of a version 1 mode in memory is not its hooks. */
#include "modes/sandbox.h"

#include "mode/loader.h"

TestSuite(versions, .init = sandbox_prepare, .fini = sandbox_close);

static void on_tick(void *state, zeno_game *from)
{
    (void)state;
    (void)from;
    sandbox_note("tick");
}

Test(versions, a_version_1_mode_gets_no_new_hooks)
{
    zeno_mode old = sandbox.mode;
    old.version = 1;
    old.tick = on_tick;
    memset((char *)&old + offsetof(zeno_mode, action), 0xA5, sizeof old - offsetof(zeno_mode, action));
    zeno_mode_library library;
    zeno_error error;
    cr_assert(zeno_mode_library_adopt(&library, &old, &error), "%s", error.message);
    sandbox.mode = *library.mode;
    sandbox.bot_count = 1;
    sandbox_open(NULL, 0);

    sandbox_add_sphere(0, 1, 0);
    sandbox_join(0, XYZ(0));
    sandbox_shoot(0, 0.1, -1, 0);
    zeno_game_sender spectator = {.id = 1, .name = "watcher", .is_spectator = true};
    zeno_mode_runner_receive(sandbox.runner, &spectator, "x", 1);
    zeno_mode_runner_chat(sandbox.runner, &spectator, "hello");
    sandbox_expect(4, "tick; tick; tick; tick; tick; ");
    cr_assert(sandbox.world->arrows_fired == 1 && sandbox.world->flying_count == 0);
    cr_assert_null(sandbox.mode.action);
    zeno_mode_library_close(&library);
}
