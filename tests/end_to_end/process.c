#include "end_to_end/process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MICROSECONDS = 10000,
    MOST_POLLS = 12000,
};

/* The developer's own settings stay out of a test; a test's own are written as ZENO_NAME=VALUE before the program. */
static void prepare_environment(void)
{
    for (size_t i = 0; environ[i] != NULL;) {
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(environ[i], "="), environ[i]);
        const char *entry = environ[i];
        if (strncmp(name, "ZENO_", 5) == 0)
            unsetenv(name);
        i += environ[i] == entry;
    }
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder) != NULL)
        setenv("XDG_CACHE_HOME", folder, 1);
}

start_conditions process_conditions;

static void impose_conditions(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (process_conditions.closed_streams & 1U << descriptor)
            close(descriptor);
    rlim_t most_bytes = process_conditions.most_file_bytes;
    if (most_bytes > 0)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, most_bytes});
}

static _Noreturn void become_program(const process *child, const char *const *arguments)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open(child->stdout_path, O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(child->stderr_path, O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    prepare_environment();
    for (; strchr(arguments[0], '=') != NULL; arguments++)
        putenv((char *)arguments[0]);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", ZENO_PROGRAM_FOLDER, arguments[0]);
    impose_conditions();
    execv(path, (char *const *)arguments);
    perror(path);
    _exit(127);
}

process process_start(const char *const *arguments)
{
    static int started;
    process child = {0};
    started++;
    snprintf(child.stdout_path, sizeof child.stdout_path, "%d.stdout", started);
    snprintf(child.stderr_path, sizeof child.stderr_path, "%d.stderr", started);
    scratch_write(child.stdout_path, "");
    scratch_write(child.stderr_path, "");
    child.id = fork();
    if (child.id == 0)
        become_program(&child, arguments);
    cr_assert_gt(child.id, 0);
    return child;
}

static bool has_exited(const process *running)
{
    siginfo_t report = {0};
    return waitid(P_PID, (id_t)running->id, &report, WEXITED | WNOHANG | WNOWAIT) != 0 || report.si_pid != 0;
}

const char *process_await(const process *running, const char *text)
{
    bool exited = false;
    for (int poll = 0; poll < MOST_POLLS && !exited; poll++) {
        exited = has_exited(running);
        const char *found = strstr(scratch_read(running->stderr_path), text);
        if (found != NULL)
            return found;
        usleep(POLL_MICROSECONDS);
    }
    cr_assert_fail("never saw \"%s\" in:\n%s", text, scratch_read(running->stderr_path));
    return "";
}

outcome process_finish(const process *running, int exit_code)
{
    for (int poll = 0; poll < MOST_POLLS && !has_exited(running); poll++)
        usleep(POLL_MICROSECONDS);
    if (!has_exited(running))
        kill(running->id, SIGKILL);
    int status = 0;
    waitpid(running->id, &status, 0);

    outcome result = {scratch_read(running->stdout_path), scratch_read(running->stderr_path)};
    cr_assert(WIFEXITED(status), "ended by signal %d:\n%s", WTERMSIG(status), result.messages);
    cr_assert_eq(WEXITSTATUS(status), exit_code, "exit code %d, not %d:\n%s", WEXITSTATUS(status), exit_code,
                 result.messages);
    cr_assert(strstr(result.messages, "Sanitizer") == NULL && strstr(result.messages, "runtime error") == NULL, "%s",
              result.messages);
    return result;
}

outcome process_stop(const process *running)
{
    kill(running->id, SIGTERM);
    return process_finish(running, 0);
}

process process_await_listening(process server)
{
    const char *address = process_await(&server, "listening on 127.0.0.1:") + strlen("listening on ");
    snprintf(server.address, sizeof server.address, "%.*s", (int)strcspn(address, " \n"), address);
    return server;
}

const char *silent_address(void)
{
    static char text[32];
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int holder = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(holder, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(holder, (struct sockaddr *)&address, &size), 0);
    snprintf(text, sizeof text, "127.0.0.1:%u", ntohs(address.sin_port));
    return text;
}

void expect_text(const char *text, const char *part)
{
    cr_expect_not_null(strstr(text, part), "\"%s\" is not in:\n%s", part, text);
}
