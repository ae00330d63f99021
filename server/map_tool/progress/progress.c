#include "map_tool/progress/progress.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

static _Atomic(const char *) current_stage = "starting";
static atomic_int current_percent = -1;
static sem_t stopped;
static pthread_t printer;
static bool running;

static bool stops_within_a_second(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec++;
    return sem_clockwait(&stopped, CLOCK_MONOTONIC, &deadline) == 0;
}

static void *print_lines(void *unused)
{
    for (unsigned seconds = 1; !stops_within_a_second(); seconds++) {
        const char *stage = current_stage;
        int percent = current_percent;
        if (percent < 0)
            fprintf(stderr, "%u s: %s\n", seconds, stage);
        else
            fprintf(stderr, "%u s: %s, %d%%\n", seconds, stage, percent);
    }
    return unused;
}

void zeno_progress_start(void)
{
    running = sem_init(&stopped, 0, 0) == 0 && pthread_create(&printer, NULL, print_lines, NULL) == 0;
}

void zeno_progress_stop(void)
{
    if (!running)
        return;
    sem_post(&stopped);
    pthread_join(printer, NULL);
    running = false;
}

void zeno_progress_report(const char *stage, double share)
{
    atomic_store_explicit(&current_stage, stage, memory_order_relaxed);
    atomic_store_explicit(&current_percent, share >= 0.0 ? (int)(100.0 * share) : -1, memory_order_relaxed);
}
