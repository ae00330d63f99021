#include "host/parts.h"

/* `playing.mode` arrives as the mode that was linked in, if any. */
static bool choose_mode(zeno_server *server, zeno_error *error)
{
    (void)error;
    if (server->playing.mode == NULL)
        server->playing.mode = zeno_free_for_all();
    return true;
}

const zeno_server_part ZENO_MODE_PART = {.prepare = choose_mode};
