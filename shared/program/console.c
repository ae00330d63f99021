#include "program/console.h"

#include "base/min_max.h"
#include "base/printf_format.h"
#include "base/text.h"
#include "program/process.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_CAPACITY = 1024
};

/* There is one stderr, so there is one answer to whether its last line is unfinished. */
static bool progress_is_showing;

ZENO_PRINTF(2, 0) static void write_line(bool overwritten, const char *format, va_list arguments)
{
    char raw[LINE_CAPACITY];
    char line[LINE_CAPACITY];
    vsnprintf(raw, sizeof raw, format, arguments);
    /* A line that wrapped could not be overwritten. */
    zeno_text_copy_plain(line, overwritten ? ZENO_MIN(zeno_terminal_columns(), sizeof line) : sizeof line, raw);
    /* In one piece, since MinGW's fprintf would hand a console the bytes of a character one by one. */
    char whole[LINE_CAPACITY + 8];
    snprintf(whole, sizeof whole, "%s%s%s", progress_is_showing ? "\r\033[K" : "", line, overwritten ? "" : "\n");
    fputs(whole, stderr);
    fflush(stderr);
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
    return zeno_terminal_columns() > 0;
}

zeno_exit_code zeno_console_fail(zeno_exit_code exit_code, const zeno_error *error)
{
    zeno_console_say("%s: %s", zeno_program_name(), error->message);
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
