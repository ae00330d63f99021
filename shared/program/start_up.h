/* Makes a process safe however it was started. Every program calls this before it opens a file or starts a thread. */
#ifndef ZENO_PROGRAM_START_UP_H
#define ZENO_PROGRAM_START_UP_H

/* A standard stream that was closed stays unusable, but no file can take its number. A write past `ulimit -f` fails
 * like any other, instead of killing the process. */
void zeno_program_start_up(void);

#endif
