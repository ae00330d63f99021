/* OpenSSL and usrsctp ask gettimeofday how long ago they sent something, and cannot be given another clock. In this
 * program they get the rig's. */
#include "transport/rig.h"

#include <sys/time.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("default"))) int gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    (void)zone;
    const time_t start = 1800000000;
    *time = (struct timeval){.tv_sec = start + the.now / ZENO_SECOND, .tv_usec = the.now % ZENO_SECOND / 1000};
    return 0;
}
