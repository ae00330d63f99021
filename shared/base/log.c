#include "base/log.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void zeno_log(const zeno_logger *logger, zeno_log_level level, const char *format, ...)
{
    if (logger->write == NULL)
        return;
    char raw[520];
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    zeno_text_copy_plain(line, sizeof line, raw);
    logger->write(logger->context, level, line);
}
