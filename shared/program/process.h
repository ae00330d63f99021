/* What a program needs of the operating system about its own process. All text is UTF-8. */
#ifndef ZENO_PROGRAM_PROCESS_H
#define ZENO_PROGRAM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes a process safe however it was started. Every program calls this with main's arguments, before it opens a file
 * or starts a thread, and then uses those that it returns. A standard stream that was closed stays unusable, but no
 * file can take its number. A write past `ulimit -f` fails like any other, instead of killing the process. */
char **zeno_program_start_up(int *count, char **arguments);

/* The name that the program was started by, with no folder. */
const char *zeno_program_name(void);

/* NAME=VALUE for each variable, and then NULL. */
char *const *zeno_program_environment(void);

/* Where this user's programs keep what they can fetch again. False if there is no such place, or it does not fit. */
bool zeno_user_cache_folder(char *path, size_t capacity);

/* The width of the terminal that stderr is, SIZE_MAX if it does not say, or 0 if stderr cannot overwrite a line. */
size_t zeno_terminal_columns(void);

/* Lets this process open as many files and sockets as it may, and returns that number. */
uint64_t zeno_raise_file_limit(void);

/* Turns Ctrl+C, SIGTERM and the closing of a Windows console into a request that the program's own loop looks for.
 * Also ignores SIGPIPE, so that a reader who goes away is an error to report. */
void zeno_stop_request_listen(void);
bool zeno_stop_requested(void);

#endif
