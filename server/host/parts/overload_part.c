/* Tells the match, after each tick, how much to shed. */
#include "host/parts/parts.h"

static void after_tick(zeno_server *server, zeno_nanoseconds now)
{
    zeno_tick_meter *meter = &server->meter;
    zeno_nanoseconds period = ZENO_SECOND / server->settings.rules.tick_rate;
    zeno_shedding shedding = zeno_overload_note(&meter->overload, meter->last_duration, period, now, &server->logger);
    shedding.is_strained = shedding.is_strained || meter->was_late;
    zeno_match_shed(server->match, shedding);
}

const zeno_server_part ZENO_OVERLOAD_PART = {.after_tick = after_tick};
