/* The hook that plays the server's own bots. */
#include "modes/sandbox.h"

static zeno_game_input offered, wished;

static void on_bot(void *state, zeno_game *from, uint32_t player, zeno_game_input *input)
{
    (void)state;
    (void)from;
    cr_assert_eq(player, 0);
    offered = *input;
    *input = wished;
}

static void open_with_a_bot_and_a_person(void)
{
    sandbox_prepare();
    sandbox.mode.bot = on_bot;
    sandbox.bot_count = 1;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(0, 0, 10));
}

TestSuite(bot, .init = open_with_a_bot_and_a_person, .fini = sandbox_close);

Test(bot, is_offered_the_built_in_input_and_plays_the_modes_instead)
{
    sandbox.inputs[0].move.z = 1;
    sandbox_shoot(0, 1, 2, 3);
    wished = (zeno_game_input){.move = {50, 0, 0}, .yaw_degrees = -90, .pitch_degrees = 200};
    sandbox_run(1);
    cr_assert(offered.move.z == 1 && strcmp(offered.arrow, "direct") == 0 && offered.target.z == 3 && !offered.skill);
    sandbox_expect(60, "");
    zeno_game_player bot = sandbox_player(0);
    cr_assert_float_eq(bot.velocity.x, game->get_rule(game, "rules.movement.speed"), 0.001);
    cr_assert(bot.position.z == 0 && bot.yaw_degrees == 270 && bot.pitch_degrees == 90);
    cr_assert_eq(sandbox.world->arrows_fired, 0);
}

Test(bot, shoots_and_casts_within_the_rules)
{
    wished = (zeno_game_input){.arrow = "homing", .target_player = 1};
    sandbox_run(100);
    cr_assert_eq(sandbox.world->arrows_fired, 1);
    wished = (zeno_game_input){.skill = "freeze"};
    sandbox_expect(30, "");
    cr_assert_eq(sandbox.world->scale, 0);
}

Test(bot, presses_a_button_on_the_first_tick_that_it_is_held)
{
    const uint32_t held[] = {0x8000, 0x8001, 0x8001, 0, 1}, pressed[] = {0x8000, 1, 0, 0, 1};
    for (int tick = 0; tick < 5; tick++) {
        wished.buttons = held[tick];
        sandbox_run(1);
        zeno_game_player_details details = {.size = sizeof details};
        cr_assert(game->get_details(game, 0, &details) && details.held == held[tick] &&
                  details.pressed == pressed[tick]);
    }
}

Test(bot, a_bad_input_is_logged_once)
{
    wished = (zeno_game_input){.move = {1, 0, 0}, .yaw_degrees = (double)NAN};
    sandbox_expect(10, "bot: a number of the input is out of range, so the bot stands still; ");
    cr_assert_eq(sandbox_player(0).position.x, 0);
    wished = (zeno_game_input){.move = {1, 0, 0}, .arrow = "rocket"};
    sandbox_expect(10, "bot: the input names an arrow or a skill that the rules lack; ");
    cr_assert(sandbox_player(0).position.x > 0 && sandbox.world->arrows_fired == 0);
}
