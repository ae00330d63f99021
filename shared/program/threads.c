#include "program/threads.h"

#include <signal.h>
#include <string.h>

bool zeno_thread_start(pthread_t *thread, void *(*run)(void *context), void *context, zeno_error *error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure == 0 || zeno_fail(error, "cannot start a thread: %s", strerror(failure));
}

bool zeno_thread_join_within(pthread_t thread, int seconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    bool ended = pthread_timedjoin_np(thread, NULL, &deadline) == 0;
    if (!ended)
        pthread_detach(thread);
    return ended;
}
