/* The CPU time of this thread, which other work on the machine disturbs less than it does the clock. */
#ifndef ZENO_TESTS_BENCH_STOPWATCH_H
#define ZENO_TESTS_BENCH_STOPWATCH_H

#include <time.h>

static inline double stopwatch_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

#endif
