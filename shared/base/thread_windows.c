#include "base/thread.h"

#include <assert.h>
#include <process.h>
#include <stdint.h>
#include <windows.h>

static_assert(sizeof(zeno_mutex) == sizeof(SRWLOCK) && sizeof(zeno_once) == sizeof(INIT_ONCE), "one pointer each");

static unsigned __stdcall run_thread(void *context)
{
    const zeno_thread *thread = context;
    thread->run(thread->context);
    return 0;
}

bool zeno_thread_create(zeno_thread *thread, void *(*run)(void *context), void *context)
{
    *thread = (zeno_thread){.run = run, .context = context};
    uintptr_t handle = _beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives this handle as an integer. */
    thread->native = (HANDLE)handle;
    return handle != 0;
}

void zeno_thread_join(zeno_thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void zeno_mutex_lock(zeno_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void zeno_mutex_unlock(zeno_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void zeno_run_once(zeno_once *once, void (*run)(void))
{
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) && is_first) {
        run();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}
