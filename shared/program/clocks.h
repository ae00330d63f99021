/* The machine's clocks, for programs. Libraries take time as an argument instead. */
#ifndef ZENO_PROGRAM_CLOCKS_H
#define ZENO_PROGRAM_CLOCKS_H

#include "base/clock.h"

#include <time.h>

/* Processor time used so far, in the kernel too. */
zeno_nanoseconds zeno_clock_thread_cpu(void);
zeno_nanoseconds zeno_clock_process_cpu(void);

/* Returns early when a signal is handled. */
static inline void zeno_clock_sleep_until(zeno_nanoseconds moment)
{
    zeno_clock_sleep(moment - zeno_clock_now());
}

static inline zeno_nanoseconds zeno_nanoseconds_of(double seconds)
{
    return (zeno_nanoseconds)(seconds * (double)ZENO_SECOND);
}

static inline double zeno_seconds_of(zeno_nanoseconds duration)
{
    return (double)duration / (double)ZENO_SECOND;
}

static inline struct timespec zeno_timespec_of(zeno_nanoseconds moment)
{
    return (struct timespec){.tv_sec = (time_t)(moment / ZENO_SECOND), .tv_nsec = (long)(moment % ZENO_SECOND)};
}

#endif
