#include "base/thread.h"

#include <signal.h>

bool zeno_thread_create(zeno_thread *thread, void *(*run)(void *context), void *context)
{
    *thread = (zeno_thread){.run = run, .context = context};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&thread->native, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void zeno_thread_join(zeno_thread *thread)
{
    pthread_join(thread->native, NULL);
}

void zeno_mutex_lock(zeno_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void zeno_mutex_unlock(zeno_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void zeno_run_once(zeno_once *once, void (*run)(void))
{
    pthread_once(once, run);
}
