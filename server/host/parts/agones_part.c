/* Reports to Agones, when its sidecar's port is in the environment. */
#include "admin/stats/slot_counts.h"
#include "agones/agones.h"
#include "host/parts/parts.h"
#include "program/clocks.h"

#include <stdlib.h>

#define VARIABLE "AGONES_SDK_HTTP_PORT"

/* The sidecar hears nothing before the first tick. */
static bool prepare(zeno_server *server, zeno_error *error)
{
    const char *text = getenv(VARIABLE);
    if (text == NULL || text[0] == '\0')
        return true;
    char *end = NULL;
    long port = strtol(text, &end, 10);
    if (*end != '\0' || port < 1 || port > UINT16_MAX)
        return zeno_fail(error, VARIABLE " is %.64s; it must be a port from 1 to 65535", text);
    zeno_agones_options options = {
        .port = (uint16_t)port,
        .capacity = server->settings.max_players - server->settings.bots,
        .allocation_timeout = zeno_nanoseconds_of((double)server->settings.allocation_timeout_seconds),
        .logger = server->logger,
    };
    server->agones = zeno_agones_open(&options, error);
    return server->agones != NULL;
}

static void after_tick(zeno_server *server, zeno_nanoseconds now)
{
    zeno_match *match = server->match;
    if (server->agones != NULL &&
        zeno_agones_note_tick(server->agones, zeno_count_clients(match), zeno_match_is_draining(match), now))
        zeno_match_drain(match, true);
}

static void close_part(zeno_server *server)
{
    zeno_agones_close(server->agones);
}

const zeno_server_part ZENO_AGONES_PART = {.prepare = prepare, .after_tick = after_tick, .close = close_part};
