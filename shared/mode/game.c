#include "mode/game.h"

#include "base/sized.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool zeno_game_refuse(zeno_game *game, const char *format, ...)
{
    zeno_mode_runner *runner = zeno_runner_of(game);
    char line[sizeof *runner->refusals];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < runner->refusal_count; i++)
        if (strcmp(runner->refusals[i], line) == 0)
            return false;
    if (runner->refusal_count < ZENO_MOST_LOGGED_REFUSALS && runner->options.host.warn != NULL) {
        memcpy(runner->refusals[runner->refusal_count++], line, sizeof line);
        runner->options.host.warn(runner->options.host.context, line);
    }
    return false;
}

bool zeno_game_give(zeno_game *game, void *target, const void *value, size_t size)
{
    return zeno_sized_copy(target, value, size) ||
           zeno_game_refuse(game, "a struct to fill in is NULL, or its `size` is not set");
}
