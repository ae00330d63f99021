/* A thread cannot unload the code that it runs, so unloading waits for the threads. */
#include "library/platform/background.h"

#include "base/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct job {
    struct job *next;
    zeno_thread thread;
    void (*work)(void *context);
    void *context;
    atomic_bool is_done;
} job;

static zeno_mutex mutex = ZENO_MUTEX_INITIALIZER;
static job *unjoined;

static void *run(void *context)
{
    job *own = context;
    own->work(own->context);
    atomic_store(&own->is_done, true);
    return NULL;
}

static void join(bool waits)
{
    zeno_mutex_lock(&mutex);
    for (job **link = &unjoined; *link != NULL;) {
        job *each = *link;
        if (!waits && !atomic_load(&each->is_done)) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        zeno_thread_join(&each->thread);
        free(each);
    }
    zeno_mutex_unlock(&mutex);
}

__attribute__((destructor)) static void join_all(void)
{
    join(true);
}

bool zeno_background_start(void (*work)(void *context), void *context)
{
    join(false);
    job *started = malloc(sizeof *started);
    if (started == NULL)
        return false;
    *started = (job){.work = work, .context = context};
    if (!zeno_thread_create(&started->thread, run, started)) {
        free(started);
        return false;
    }
    zeno_mutex_lock(&mutex);
    started->next = unjoined;
    unjoined = started;
    zeno_mutex_unlock(&mutex);
    return true;
}
