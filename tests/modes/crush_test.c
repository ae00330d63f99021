/* A press comes down on player 0. */
#include "mode/free_for_all.h"
#include "modes/sandbox.h"

TestSuite(crush, .init = sandbox_prepare, .fini = sandbox_close);

static uint32_t press;
static int crushed_ticks;

static void on_crushed(void *state, zeno_game *from, uint32_t player, uint32_t entity)
{
    (void)state, (void)from;
    cr_assert(player == 0 && entity == press);
    crushed_ticks++;
}

static void *create_free_for_all(zeno_game *created)
{
    game = created;
    return zeno_free_for_all()->create(created);
}

static void lower_press(void)
{
    zeno_game_xyz at = sandbox_player(0).position;
    press = sandbox_add_solid((zeno_vec3){at.x, 3, at.z}, (zeno_vec3){6, 1, 6});
    zeno_path_point points[] = {{.seconds = 0.5, .position = {at.x, 0.6, at.z}},
                                {.seconds = 1, .position = {at.x, 3, at.z}}};
    cr_assert(game->move_entity(game, press, points, 2, false));
    sandbox_run(70);
}

Test(crush, without_the_hook_the_player_dies)
{
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    lower_press();
    cr_assert_not(sandbox_player(0).alive);
}

/* The press is lower than their head for 42 ticks. */
Test(crush, the_hook_is_told_on_each_tick_and_may_spare_them)
{
    sandbox.mode.crushed = on_crushed;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    lower_press();
    cr_assert_float_eq(crushed_ticks, 42, 2, "it was told %d times", crushed_ticks);
    cr_assert(sandbox_player(0).alive);
    cr_assert_float_eq(sandbox_player(0).position.y, 0, 0.01);
}

Test(crush, the_free_for_all_credits_a_recent_attacker_and_no_earlier_one)
{
    sandbox.mode = *zeno_free_for_all();
    sandbox.mode.create = create_free_for_all;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(10, 0, 0));
    for (int wait_seconds = 1; wait_seconds <= 6; wait_seconds += 5) {
        cr_assert(game->spawn(game, 0, XYZ(0), 0));
        sandbox_shoot(1, 0, 1.35, 0);
        sandbox_run(60 * wait_seconds);
        cr_assert_eq(sandbox_player(0).health, 80);
        lower_press();
        cr_assert(!sandbox_player(0).alive && sandbox_player(1).score == 1);
        cr_assert(game->remove_entity(game, press));
    }
}
