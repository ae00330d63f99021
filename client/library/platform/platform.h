/* What the client library needs of the machine, apart from the transport's sockets: the clock, and a cache of files. */
#ifndef ZENO_LIBRARY_PLATFORM_H
#define ZENO_LIBRARY_PLATFORM_H

#include "base/clock.h"
#include "base/file.h"

/* Says that the background work which starts next will read this file. A browser must fetch it beforehand. */
void zeno_platform_expect_file(const char *directory, const char *name);

/* Fails if the file is missing or larger than `most_bytes`. */
bool zeno_platform_read_file(const char *directory, const char *name, size_t most_bytes, zeno_file *file);

/* Makes the directory if need be. The file appears whole or not at all. */
bool zeno_platform_write_file(const char *directory, const char *name, const uint8_t *bytes, size_t size);

/* Among the files whose names have the length and the extension of `model`, removes the oldest until the rest take at
 * most `most_bytes`. */
void zeno_platform_trim_directory(const char *directory, const char *model, uint64_t most_bytes);

#endif
