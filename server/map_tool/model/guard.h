/* A library that parses a hostile file may crash, or expand it without end. Between these two calls, either ends the
 * process with a message, as for any bad input. */
#ifndef ZENO_MAP_TOOL_MODEL_GUARD_H
#define ZENO_MAP_TOOL_MODEL_GUARD_H

#include <stddef.h>

/* The library may take 1 GiB of memory, and 100 times the size of its input. */
void zeno_guard_begin(const char *path, const char *library, size_t input_size);
void zeno_guard_end(void);

#endif
