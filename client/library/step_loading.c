#include "base/locale_scope.h"
#include "step/step_loader.h"

#include <zeno/client.h>

const zeno_step *zeno_step_load(const char *path, char *message, size_t capacity)
{
    ZENO_USE_C_LOCALE;
    zeno_error error = {""};
    const zeno_step *step = zeno_step_open(path != NULL ? path : "", &error);
    if (message != NULL)
        (void)snprintf(message, capacity, "%s", error.message);
    return step;
}
