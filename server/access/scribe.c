#include "access/scribe.h"

#include "program/clocks.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    RETRY_SECONDS = 1,
    PATIENCE_SECONDS = 5,
};

struct zeno_scribe {
    bool (*save)(void *context, zeno_error *error);
    void *context;
    pthread_t thread;

    pthread_mutex_t lock; /* never held while saving */
    pthread_cond_t news;
    uint64_t changes;
    uint64_t changes_tried;
    bool is_stopping;
    bool is_failing;
    bool has_untold_failure;
    zeno_error failure;
};

static bool wait_until(zeno_scribe *scribe, zeno_nanoseconds deadline)
{
    struct timespec moment = zeno_timespec_of(deadline);
    return pthread_cond_timedwait(&scribe->news, &scribe->lock, &moment) == 0;
}

static void wait_for_work(zeno_scribe *scribe)
{
    zeno_nanoseconds retry_at = zeno_clock_now() + RETRY_SECONDS * ZENO_SECOND;
    while (!scribe->is_stopping && scribe->changes_tried == scribe->changes) {
        if (!scribe->is_failing)
            pthread_cond_wait(&scribe->news, &scribe->lock);
        else if (!wait_until(scribe, retry_at))
            return;
    }
}

static void take_turn(zeno_scribe *scribe)
{
    uint64_t changes = scribe->changes;
    pthread_mutex_unlock(&scribe->lock);
    zeno_error error;
    bool saved = scribe->save(scribe->context, &error);
    pthread_mutex_lock(&scribe->lock);

    if (!saved)
        scribe->failure = error;
    scribe->has_untold_failure |= !saved && !scribe->is_failing;
    scribe->is_failing = !saved;
    scribe->changes_tried = changes;
    pthread_cond_broadcast(&scribe->news);
}

static void *run(void *context)
{
    zeno_scribe *scribe = context;
    pthread_mutex_lock(&scribe->lock);
    for (bool is_last_turn = false; !is_last_turn;) {
        wait_for_work(scribe);
        is_last_turn = scribe->is_stopping;
        take_turn(scribe);
    }
    pthread_mutex_unlock(&scribe->lock);
    return NULL;
}

static void destroy(zeno_scribe *scribe)
{
    pthread_cond_destroy(&scribe->news);
    pthread_mutex_destroy(&scribe->lock);
    free(scribe);
}

/* Signals are for the program's own thread. */
static int start_thread(zeno_scribe *scribe)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&scribe->thread, NULL, run, scribe);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

zeno_scribe *zeno_scribe_start(bool (*save)(void *context, zeno_error *error), void *context, zeno_error *error)
{
    zeno_scribe *scribe = calloc(1, sizeof *scribe);
    if (scribe == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    scribe->save = save;
    scribe->context = context;
    pthread_mutex_init(&scribe->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&scribe->news, &attributes);
    pthread_condattr_destroy(&attributes);

    int cause = start_thread(scribe);
    if (cause == 0)
        return scribe;
    zeno_fail(error, "cannot start the thread that writes to state_dir: %s", strerror(cause));
    destroy(scribe);
    return NULL;
}

bool zeno_scribe_stop(zeno_scribe *scribe, zeno_error *error)
{
    pthread_mutex_lock(&scribe->lock);
    scribe->is_stopping = true;
    pthread_cond_broadcast(&scribe->news);
    pthread_mutex_unlock(&scribe->lock);
    pthread_join(scribe->thread, NULL);

    bool saved = !scribe->is_failing;
    *error = scribe->failure;
    destroy(scribe);
    return saved;
}

void zeno_scribe_note_change(zeno_scribe *scribe)
{
    pthread_mutex_lock(&scribe->lock);
    scribe->changes++;
    pthread_cond_broadcast(&scribe->news);
    pthread_mutex_unlock(&scribe->lock);
}

bool zeno_scribe_await(zeno_scribe *scribe, zeno_error *error)
{
    zeno_nanoseconds deadline = zeno_clock_now() + PATIENCE_SECONDS * ZENO_SECOND;
    pthread_mutex_lock(&scribe->lock);
    uint64_t changes = scribe->changes;
    bool in_time = true;
    while (in_time && scribe->changes_tried < changes)
        in_time = wait_until(scribe, deadline);
    bool saved = in_time && !scribe->is_failing;
    if (!in_time)
        zeno_fail(error, "the disk under state_dir has not finished writing after %d s", PATIENCE_SECONDS);
    else if (!saved)
        *error = scribe->failure;
    pthread_mutex_unlock(&scribe->lock);
    return saved;
}

bool zeno_scribe_take_failure(zeno_scribe *scribe, zeno_error *error)
{
    pthread_mutex_lock(&scribe->lock);
    bool has_failure = scribe->has_untold_failure;
    scribe->has_untold_failure = false;
    if (has_failure)
        *error = scribe->failure;
    pthread_mutex_unlock(&scribe->lock);
    return has_failure;
}
