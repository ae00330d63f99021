/* A working folder that one test has to itself. Give the first two functions to a suite as its `init` and `fini`. */
#ifndef ZENO_TESTS_SCRATCH_FOLDER_H
#define ZENO_TESTS_SCRATCH_FOLDER_H

#include <stddef.h>

void scratch_enter(void);
void scratch_remove(void);

void scratch_write(const char *path, const char *text);

/* The whole file, which lives until the folder is removed. */
const char *scratch_read(const char *path);

size_t scratch_count_files(const char *folder);

#endif
