/* Where a library's log lines go. Libraries never print; the program that owns them does. */
#ifndef ZENO_BASE_LOG_H
#define ZENO_BASE_LOG_H

#include "base/printf_format.h"

typedef enum zeno_log_level {
    ZENO_LOG_DEBUG,
    ZENO_LOG_INFO,
    ZENO_LOG_WARNING,
    ZENO_LOG_ERROR,
} zeno_log_level;

/* A zeroed logger discards everything. */
typedef struct zeno_logger {
    void (*write)(void *context, zeno_log_level level, const char *line);
    void *context;
} zeno_logger;

/* The line that reaches the logger is plain text (see text.h) of at most 511 bytes, whatever the arguments held. */
ZENO_PRINTF(3, 4) void zeno_log(const zeno_logger *logger, zeno_log_level level, const char *format, ...);

#endif
