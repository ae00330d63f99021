#include "base/clock.h"

#include <time.h>

zeno_nanoseconds zeno_clock_now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * ZENO_SECOND + time.tv_nsec;
}

void zeno_clock_sleep(zeno_nanoseconds duration)
{
    if (duration > 0)
        nanosleep(&(struct timespec){.tv_sec = (time_t)(duration / ZENO_SECOND), .tv_nsec = duration % ZENO_SECOND},
                  NULL);
}
