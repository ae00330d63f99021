#include "base/random.h"
#include "base/timer_queue.h"

#include <criterion/criterion.h>

enum {
    TIMERS = 257
};

Test(timer_queue, every_timer_comes_up_when_it_is_due_and_in_order)
{
    zeno_timer_queue queue = {0};
    zeno_nanoseconds due[TIMERS];
    zeno_random random = {1};
    cr_assert_eq(zeno_timer_queue_next(&queue), INT64_MAX);
    for (uint32_t tag = 0; tag < TIMERS; tag++) {
        due[tag] = 1 + zeno_random_below(&random, 100);
        zeno_timer_queue_add(&queue, due[tag], NULL, tag);
    }

    int mistakes = 0;
    for (zeno_nanoseconds now = 0; now < 2000; now += 7) {
        zeno_timer taken;
        for (zeno_nanoseconds previous = 0; zeno_timer_queue_take(&queue, now, &taken); previous = taken.due) {
            mistakes += taken.due != due[taken.tag] || taken.due > now || taken.due < previous;
            due[taken.tag] = now + 1 + zeno_random_below(&random, 100);
            zeno_timer_queue_add(&queue, due[taken.tag], NULL, taken.tag);
        }
        for (uint32_t tag = 0; tag < TIMERS; tag++)
            mistakes += due[tag] <= now || due[tag] < zeno_timer_queue_next(&queue);
    }
    cr_assert_eq(mistakes, 0);
    zeno_timer_queue_free(&queue);
}
