/* Work that would hold up a tick, done on libuv's threads. */
#ifndef ZENO_JOBS_JOB_H
#define ZENO_JOBS_JOB_H

#include "base/error.h"

#include <uv.h>

/* Called when something that takes time has ended. `failure` is NULL if all went well. */
typedef struct zeno_completion {
    void (*call)(void *context, const zeno_error *failure);
    void *context;
} zeno_completion;

/* Set the first three fields. The job must live until `finish`, which may free it. */
typedef struct zeno_job {
    void (*work)(void *context);   /* on another thread */
    void (*finish)(void *context); /* between ticks; also when the loop is being closed */
    void *context;
    uv_work_t request;
} zeno_job;

void zeno_job_start(zeno_job *job, uv_loop_t *events);

#endif
