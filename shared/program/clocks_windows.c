#include "program/clocks.h"

#include <windows.h>

static zeno_nanoseconds nanoseconds_in(FILETIME time)
{
    return ((zeno_nanoseconds)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

zeno_nanoseconds zeno_clock_thread_cpu(void)
{
    FILETIME created, ended, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return nanoseconds_in(kernel) + nanoseconds_in(user);
}

zeno_nanoseconds zeno_clock_process_cpu(void)
{
    FILETIME created, ended, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    return nanoseconds_in(kernel) + nanoseconds_in(user);
}
