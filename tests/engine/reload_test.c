#include "engine/game.h"

#include <stdio.h>

#define NO_ALLOCATOR_CACHE "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"

/* If it tracks the thread-local storage of libraries that come and go, LeakSanitizer crashes at exit. */
#define NO_TRACKING_OF_THREAD_LOCALS "ASAN_OPTIONS=intercept_tls_get_addr=0"

TestSuite(reload, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

Test(reload, the_library_unloads_with_its_step_and_a_map_still_loading)
{
    process server = game_start_server(1500);
    const char *summary = RUN(0, NO_ALLOCATOR_CACHE, NO_TRACKING_OF_THREAD_LOCALS, "zeno-reload", CLIENT_LIBRARY,
                              server.address, DELICATE_STEP)
                              .data;
    char abandoned[16];
    char before[16];
    char after[16];
    cr_assert_eq(sscanf(summary, "%*s rounds; maps left loading: %15[0-9]; heap bytes %15[0-9] to %15[0-9]", abandoned,
                        before, after),
                 3);
    cr_assert_str_neq(abandoned, "0");
    cr_assert_str_eq(after, before, "with no cache in the allocator, the heap must not grow at all: %s", summary);
    process_stop(&server);
}

Test(reload, a_step_that_is_loaded_again_is_kept_once)
{
    const zeno_step *step = zeno_step_load(DELICATE_STEP, NULL, 0);
    cr_assert_not_null(step);
    size_t descriptors = scratch_count_files("/proc/self/fd");
    for (int i = 0; i < 10; i++)
        cr_assert_eq(zeno_step_load(DELICATE_STEP, NULL, 0), step);
    cr_assert_eq(scratch_count_files("/proc/self/fd"), descriptors);
}
