#include "match/replication/action_log.h"

void zeno_action_log_add_tick(zeno_action_log *log, const zeno_world *world)
{
    zeno_player_set *actors = &log->actors[(uint64_t)world->tick % ZENO_ACTION_LOG_TICKS];
    *actors = (zeno_player_set){0};
    for (const zeno_event *event = world->events; event < world->events + world->event_count; event++) {
        if (event->type != ZENO_EVENT_ACTION)
            continue;
        zeno_logged_actions *item = zeno_action_log_at(log, world->tick, event->player);
        uint32_t earlier = zeno_bit_set_has(actors->words, event->player) ? item->bits : 0;
        *item = (zeno_logged_actions){earlier | 1U << event->kind,
                                      zeno_position_offset((zeno_position){0}, event->position), event->vector};
        zeno_bit_set_put(actors->words, event->player, true);
        log->latest_tick = world->tick;
    }
}
