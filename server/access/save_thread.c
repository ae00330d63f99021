#include "access/save_thread.h"

#include "program/clocks.h"
#include "program/threads.h"

#include <stdlib.h>

enum {
    RETRY_SECONDS = 1,
    TIMEOUT_SECONDS = 5,
};

struct zeno_save_thread {
    bool (*save)(void *context, zeno_error *error);
    void *context;
    pthread_t thread;

    pthread_mutex_t lock; /* never held while saving */
    pthread_cond_t changed;
    uint64_t changes;
    uint64_t changes_tried;
    bool is_stopping;
    bool is_failing;
    bool has_new_failure;
    zeno_error failure;
};

static bool wait_until(zeno_save_thread *saver, zeno_nanoseconds deadline)
{
    struct timespec moment = zeno_timespec_of(deadline);
    return pthread_cond_clockwait(&saver->changed, &saver->lock, CLOCK_MONOTONIC, &moment) == 0;
}

static void wait_for_work(zeno_save_thread *saver)
{
    zeno_nanoseconds retry_at = zeno_clock_now() + RETRY_SECONDS * ZENO_SECOND;
    while (!saver->is_stopping && saver->changes_tried == saver->changes) {
        if (!saver->is_failing)
            pthread_cond_wait(&saver->changed, &saver->lock);
        else if (!wait_until(saver, retry_at))
            return;
    }
}

static void save_once(zeno_save_thread *saver)
{
    uint64_t changes = saver->changes;
    pthread_mutex_unlock(&saver->lock);
    zeno_error error;
    bool saved = saver->save(saver->context, &error);
    pthread_mutex_lock(&saver->lock);

    if (!saved)
        saver->failure = error;
    saver->has_new_failure |= !saved && !saver->is_failing;
    saver->is_failing = !saved;
    saver->changes_tried = changes;
    pthread_cond_broadcast(&saver->changed);
}

static void *run(void *context)
{
    zeno_save_thread *saver = context;
    pthread_mutex_lock(&saver->lock);
    for (bool is_last = false; !is_last;) {
        wait_for_work(saver);
        is_last = saver->is_stopping;
        save_once(saver);
    }
    pthread_mutex_unlock(&saver->lock);
    return NULL;
}

zeno_save_thread *zeno_save_thread_start(bool (*save)(void *context, zeno_error *error), void *context,
                                         zeno_error *error)
{
    zeno_save_thread *saver = calloc(1, sizeof *saver);
    if (saver == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    *saver = (zeno_save_thread){save, context, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (zeno_thread_start(&saver->thread, run, saver, error))
        return saver;
    free(saver);
    return NULL;
}

bool zeno_save_thread_stop(zeno_save_thread *saver, zeno_error *error)
{
    pthread_mutex_lock(&saver->lock);
    saver->is_stopping = true;
    pthread_cond_broadcast(&saver->changed);
    pthread_mutex_unlock(&saver->lock);
    pthread_join(saver->thread, NULL);

    bool saved = !saver->is_failing;
    *error = saver->failure;
    free(saver);
    return saved;
}

void zeno_save_thread_note_change(zeno_save_thread *saver)
{
    pthread_mutex_lock(&saver->lock);
    saver->changes++;
    pthread_cond_broadcast(&saver->changed);
    pthread_mutex_unlock(&saver->lock);
}

bool zeno_save_thread_await(zeno_save_thread *saver, zeno_error *error)
{
    zeno_nanoseconds deadline = zeno_clock_now() + TIMEOUT_SECONDS * ZENO_SECOND;
    pthread_mutex_lock(&saver->lock);
    uint64_t changes = saver->changes;
    bool in_time = true;
    while (in_time && saver->changes_tried < changes)
        in_time = wait_until(saver, deadline);
    bool saved = in_time && !saver->is_failing;
    if (!in_time)
        zeno_fail(error, "the disk under state_dir has not finished writing after %d s", TIMEOUT_SECONDS);
    else if (!saved)
        *error = saver->failure;
    pthread_mutex_unlock(&saver->lock);
    return saved;
}

bool zeno_save_thread_take_failure(zeno_save_thread *saver, zeno_error *error)
{
    pthread_mutex_lock(&saver->lock);
    bool has_failure = saver->has_new_failure;
    saver->has_new_failure = false;
    if (has_failure)
        *error = saver->failure;
    pthread_mutex_unlock(&saver->lock);
    return has_failure;
}
