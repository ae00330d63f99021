#include "bench/child.h"

#include "program/clocks.h"
#include "program/resources.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_START (10 * ZENO_SECOND)

void pin_to_core(core place)
{
    static cpu_set_t given;
    if (CPU_COUNT(&given) == 0 && sched_getaffinity(0, sizeof given, &given) != 0)
        return;
    cpu_set_t chosen;
    for (size_t number = 0; number < CPU_SETSIZE; number++) {
        if (!CPU_ISSET(number, &given))
            continue;
        CPU_ZERO(&chosen);
        CPU_SET(number, &chosen);
        if (place == SERVER_CORE)
            break;
    }
    sched_setaffinity(0, sizeof chosen, &chosen);
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_values);
    return values[count / 2];
}

/* Lasts until the next call. */
static const char *read_text(FILE *file)
{
    static char text[64 * 1024];
    ssize_t size = pread(fileno(file), text, sizeof text - 1, 0);
    text[size > 0 ? size : 0] = '\0';
    return text;
}

static _Noreturn void become(const child *self, const char *const *arguments)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(fileno(self->data), STDOUT_FILENO);
    dup2(fileno(self->messages), STDERR_FILENO);
    char own[PATH_MAX] = {0};
    char *name = readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    if (name) {
        snprintf(name, sizeof own - (size_t)(name - own), "/%s", self->name);
        char *copies[32] = {0};
        for (size_t index = 0; arguments[index] && index + 1 < sizeof copies / sizeof copies[0]; index++)
            copies[index] = strdup(arguments[index]);
        /* With no environment, so that no ZENO_* variable changes what is measured. */
        execve(own, copies, (char *[]){NULL});
    }
    fprintf(stderr, "cannot run %s: %s", own, strerror(errno));
    _exit(EXIT_FAILURE);
}

bool child_start(child *self, const char *const *arguments, core place, zeno_error *error)
{
    *self = (child){.name = arguments[0], .data = tmpfile(), .messages = tmpfile()};
    self->id = self->data && self->messages ? fork() : -1;
    if (self->id == 0) {
        pin_to_core(place);
        become(self, arguments);
    }
    return self->id > 0 || zeno_fail(error, "cannot start %s: %s", self->name, strerror(errno));
}

bool child_await_port(const child *self, uint16_t *port, zeno_error *error)
{
    return child_await_port_after(self, "listening on 127.0.0.1:", port, error);
}

bool child_await_port_after(const child *self, const char *label, uint16_t *port, zeno_error *error)
{
    zeno_nanoseconds deadline = zeno_clock_now() + LONGEST_START;
    while (zeno_clock_now() < deadline) {
        const char *found = strstr(read_text(self->messages), label);
        if (found && strchr(found, '\n')) {
            *port = (uint16_t)strtoul(found + strlen(label), NULL, 10);
            return true;
        }
        zeno_clock_sleep_until(zeno_clock_now() + 20 * ZENO_MILLISECOND);
    }
    return zeno_fail(error, "%s did not listen: %.400s", self->name, read_text(self->messages));
}

double child_resident_megabytes(const child *self)
{
    return (double)zeno_resident_memory_of(self->id).bytes / 1e6;
}

cpu_reading child_read_cpu(const child *self)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(self->id, &clock) == 0)
        clock_gettime(clock, &used);
    return (cpu_reading){zeno_clock_now(), used.tv_sec * ZENO_SECOND + used.tv_nsec};
}

double child_core_share_since(const child *self, cpu_reading before)
{
    cpu_reading after = child_read_cpu(self);
    return (double)(after.used - before.used) / (double)(after.at - before.at);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

bool child_stop(child *self, zeno_error *error)
{
    kill(self->id, SIGTERM);
    struct rusage usage = {0};
    wait4(self->id, NULL, 0, &usage);
    self->id = 0;
    self->kernel_share = seconds_of(usage.ru_stime) / (seconds_of(usage.ru_stime) + seconds_of(usage.ru_utime));
    self->report = cJSON_Parse(read_text(self->data));
    return self->report || zeno_fail(error, "%s wrote no report: %.400s", self->name, read_text(self->messages));
}

double child_figure(const child *self, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(self->report, key));
}

double child_inner_figure(const child *self, const char *object, const char *key)
{
    const cJSON *outer = cJSON_GetObjectItemCaseSensitive(self->report, object);
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(outer, key));
}

void child_free(child *self)
{
    if (self->id > 0) {
        kill(self->id, SIGKILL);
        waitpid(self->id, NULL, 0);
    }
    if (self->data)
        fclose(self->data);
    if (self->messages)
        fclose(self->messages);
    cJSON_Delete(self->report);
}
