#include "base/random.h"
#include "bots/agenda.h"

#include <criterion/criterion.h>

enum {
    BOTS = 257
};

Test(agenda, every_bot_comes_up_when_it_is_due_and_in_order)
{
    zeno_appointment entries[BOTS];
    zeno_agenda agenda = {.entries = entries, .capacity = BOTS};
    zeno_nanoseconds due[BOTS];
    zeno_random random = {1};
    cr_assert_eq(zeno_agenda_next_due(&agenda), ZENO_NEVER);
    for (uint32_t bot = 0; bot < BOTS; bot++) {
        due[bot] = 1 + zeno_random_below(&random, 100);
        zeno_agenda_add(&agenda, (zeno_appointment){due[bot], bot});
    }

    int mistakes = 0;
    for (zeno_nanoseconds now = 0; now < 2000; now += 7) {
        zeno_appointment taken;
        for (zeno_nanoseconds previous = 0; zeno_agenda_take(&agenda, now, &taken); previous = taken.due) {
            mistakes += taken.due != due[taken.bot] || taken.due > now || taken.due < previous;
            due[taken.bot] = now + 1 + zeno_random_below(&random, 100);
            zeno_agenda_add(&agenda, (zeno_appointment){due[taken.bot], taken.bot});
        }
        for (uint32_t bot = 0; bot < BOTS; bot++)
            mistakes += due[bot] <= now || due[bot] < zeno_agenda_next_due(&agenda);
    }
    cr_assert_eq(mistakes, 0);
}
