#include "library/timing/clock.h"

#include <criterion/criterion.h>

/* After a stall, a browser hands over its queued snapshots one by one, so the clock restarts from a stale one. */
Test(input_clock, gets_ahead_again_after_starting_from_a_stale_snapshot)
{
    for (zeno_tick stale = 0; stale <= 30; stale++) {
        for (zeno_tick interval = 1; interval <= 3; interval++) {
            zeno_clock clock;
            zeno_clock_start(&clock, 60, (uint32_t)(60 / interval), 0, 1000 - stale, 0);
            for (zeno_tick passed = interval; passed <= 30; passed += interval) {
                zeno_nanoseconds now = passed * ZENO_SECOND / 60;
                zeno_clock_record_snapshot(&clock, now, 1000 + passed);
                zeno_clock_advance(&clock, now, 2000);
            }
            cr_assert_geq(zeno_clock_input_tick(&clock), 1031.0, "no tick is due after a snapshot %d ticks old",
                          (int)stale);
        }
    }
}
