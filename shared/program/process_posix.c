#include "program/process.h"

#include "base/file_system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX puts it in no header. */

static const char *name = "zeno";
static volatile sig_atomic_t requested;

char **zeno_program_start_up(int *count, char **arguments) /* NOLINT(readability-non-const-parameter) */
{
    /* open takes the lowest free number. Unlike /dev/null, a directory refuses to be written, so a result that was
     * meant for a closed stdout is not lost in silence. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/", O_RDONLY);
    signal(SIGXFSZ, SIG_IGN);
    if (*count > 0)
        name = arguments[0] + zeno_path_folder_length(arguments[0]);
    return arguments;
}

const char *zeno_program_name(void)
{
    return name;
}

char *const *zeno_program_environment(void)
{
    return environ;
}

bool zeno_user_cache_folder(char *path, size_t capacity)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache != NULL && zeno_path_is_absolute(cache))
        return (size_t)snprintf(path, capacity, "%s", cache) < capacity;
    return home != NULL && zeno_path_is_absolute(home) &&
           (size_t)snprintf(path, capacity, "%s/.cache", home) < capacity;
}

size_t zeno_terminal_columns(void)
{
    const char *kind = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (kind != NULL && strcmp(kind, "dumb") == 0))
        return 0;
    struct winsize window = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : SIZE_MAX;
}

uint64_t zeno_raise_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return UINT64_MAX;
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0 ? limit.rlim_max
                                                                                           : limit.rlim_cur;
}

static void note_request(int number)
{
    (void)number;
    requested = 1;
}

void zeno_stop_request_listen(void)
{
    struct sigaction action = {.sa_handler = note_request, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool zeno_stop_requested(void)
{
    return requested != 0;
}
