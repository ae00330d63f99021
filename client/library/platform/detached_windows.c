#include "library/platform/platform.h"

#include <process.h>

bool zeno_platform_start_thread(void *(*run)(void *context), void *context)
{
    /* On x86-64 the two kinds of function are called alike. */
    return _beginthread((void (*)(void *))(void (*)(void))run, 0, context) != (uintptr_t)-1;
}
