#include "program/clocks.h"

static zeno_nanoseconds read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * ZENO_SECOND + time.tv_nsec;
}

zeno_nanoseconds zeno_clock_thread_cpu(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

zeno_nanoseconds zeno_clock_process_cpu(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}
