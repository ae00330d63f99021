/* A program's messages, on stderr. Every line is plain text, whatever a user or a peer put into it. */
#ifndef ZENO_PROGRAM_CONSOLE_H
#define ZENO_PROGRAM_CONSOLE_H

#include "base/error.h"
#include "base/printf_format.h"
#include "program/exit_code.h"

ZENO_PRINTF(1, 2) void zeno_console_say(const char *format, ...);

/* Prints the error after the program's name, and returns `exit_code`. */
zeno_exit_code zeno_console_fail(zeno_exit_code exit_code, const zeno_error *error);

/* Done if all that was printed to stdout has been written; otherwise says why not. */
zeno_exit_code zeno_console_finish_stdout(void);

bool zeno_console_is_terminal(void);

/* On a terminal, a line that the next message overwrites. Elsewhere, an ordinary line. */
ZENO_PRINTF(1, 2) void zeno_console_show_progress(const char *format, ...);

#endif
