#include "base/clock.h"

#include <windows.h>

/* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, of Windows 10 1803, which older headers lack. */
#define HIGH_RESOLUTION 0x2

zeno_nanoseconds zeno_clock_now(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * ZENO_SECOND + count.QuadPart % rate.QuadPart * ZENO_SECOND / rate.QuadPart;
}

/* Sleep wakes on the system's tick of 15.6 ms, and timeBeginPeriod would change that for the whole process. */
void zeno_clock_sleep(zeno_nanoseconds duration)
{
    if (duration <= 0)
        return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(duration + 99) / 100}; /* Negative means from now. */
    if (timer != NULL && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(duration / ZENO_MILLISECOND) + 1);
    if (timer != NULL)
        CloseHandle(timer);
}
