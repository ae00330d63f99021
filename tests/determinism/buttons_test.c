#include "brains/brain.h"

#include <criterion/criterion.h>

enum {
    TICKS = 3600
};

static const zeno_senses SENSES = {.tick_rate = 60, .grounded = true, .can_act = true};

Test(brain_buttons, a_brawler_taps_and_holds_all_sixteen_and_presses_each_as_it_rises)
{
    zeno_brain brain = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, 1);
    brain.has_buttons = true;
    uint32_t tapped = 0, held = 0, released = 0, before = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        zeno_input input = zeno_brain_think(&brain, &SENSES);
        cr_assert_eq(input.buttons & ~before, input.buttons & input.pressed);
        tapped |= input.pressed & ~input.buttons;
        held |= input.buttons & before;
        released |= before & ~input.buttons;
        before = input.buttons;
    }
    cr_expect_eq(tapped & held & released, 0xFFFF);
}

Test(brain_buttons, a_roamer_and_a_brawler_with_no_step_press_none)
{
    zeno_brain roamer = zeno_brain_make(ZENO_BEHAVIOR_ROAM, 1);
    zeno_brain brawler = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, 1);
    roamer.has_buttons = true;
    for (int tick = 0; tick < TICKS; tick++) {
        cr_assert_eq(zeno_brain_think(&roamer, &SENSES).pressed, 0);
        cr_assert_eq(zeno_brain_think(&brawler, &SENSES).pressed, 0);
    }
}
