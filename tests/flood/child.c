#include "flood/child.h"

#include "program/clocks.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define LONGEST_START (10 * ZENO_SECOND)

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

bool child_start(child *self, const char *const *arguments, zeno_error *error)
{
    *self = (child){.name = arguments[0], .data = tmpfile(), .messages = tmpfile()};
    self->id = self->data && self->messages ? fork() : -1;
    if (self->id == 0)
        become(self, arguments);
    return self->id > 0 || zeno_fail(error, "cannot start %s: %s", self->name, strerror(errno));
}

bool child_await_port(const child *self, uint16_t *port, zeno_error *error)
{
    static const char label[] = "listening on 127.0.0.1:";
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
    static const char label[] = "VmRSS:";
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/status", (int)self->id);
    FILE *status = fopen(path, "re");
    if (!status)
        return 0.0;
    const char *found = strstr(read_text(status), label);
    fclose(status);
    return found ? strtod(found + strlen(label), NULL) * 1024.0 / 1e6 : 0.0;
}

bool child_stop(child *self, zeno_error *error)
{
    kill(self->id, SIGTERM);
    waitpid(self->id, NULL, 0);
    self->id = 0;
    self->report = cJSON_Parse(read_text(self->data));
    return self->report || zeno_fail(error, "%s wrote no report: %.400s", self->name, read_text(self->messages));
}

double child_figure(const child *self, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(self->report, key));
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
