#include "program/console.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    LINE_CAPACITY = 1024
};

/* There is one stderr, so there is one answer to whether its last line is unfinished. */
static bool progress_is_showing;

static size_t progress_capacity(void)
{
    struct winsize window = {0};
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return known && window.ws_col < LINE_CAPACITY ? window.ws_col : LINE_CAPACITY;
}

__attribute__((format(printf, 2, 0))) static void write_line(bool overwritten, const char *format, va_list arguments)
{
    char raw[LINE_CAPACITY];
    char line[LINE_CAPACITY];
    vsnprintf(raw, sizeof raw, format, arguments);
    /* A line that wrapped could not be overwritten. */
    zeno_text_copy_plain(line, overwritten ? progress_capacity() : sizeof line, raw);
    fprintf(stderr, "%s%s%s", progress_is_showing ? "\r\033[K" : "", line, overwritten ? "" : "\n");
    progress_is_showing = overwritten;
}

void zeno_console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(false, format, arguments);
    va_end(arguments);
}

void zeno_console_show_progress(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(zeno_console_is_terminal(), format, arguments);
    va_end(arguments);
}

bool zeno_console_is_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

zeno_exit_code zeno_console_fail(zeno_exit_code exit_code, const zeno_error *error)
{
    zeno_console_say("%s: %s", program_invocation_short_name, error->message);
    return exit_code;
}

zeno_exit_code zeno_console_finish_stdout(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return ZENO_EXIT_DONE;
    zeno_error error;
    zeno_fail(&error, "cannot write to standard output: %s", strerror(errno));
    return zeno_console_fail(ZENO_EXIT_FAILED, &error);
}
