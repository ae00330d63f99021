#include "jobs/job.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    EXTRA_NICENESS = 10
};

/* On Linux each thread has a priority of its own. Where there is one core, the tick then goes first. */
static void give_way_to_the_tick(void)
{
    errno = 0;
    int niceness = getpriority(PRIO_PROCESS, (id_t)getpid());
    if (errno == 0)
        setpriority(PRIO_PROCESS, (id_t)gettid(), niceness + EXTRA_NICENESS);
}

static void run_work(uv_work_t *request)
{
    zeno_job *job = request->data;
    give_way_to_the_tick();
    job->work(job->context);
}

static void run_finish(uv_work_t *request, int status)
{
    (void)status;
    zeno_job *job = request->data;
    job->finish(job->context);
}

void zeno_job_start(zeno_job *job, uv_loop_t *events)
{
    /* The first job starts libuv's threads, which inherit this mask and so leave the signals to this one. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    job->request.data = job;
    uv_queue_work(events, &job->request, run_work, run_finish);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
