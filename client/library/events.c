/* The queue of events that the caller reads. */
#include "library/state.h"

zeno_client_event *zeno_events_add(zeno_client *client, zeno_client_event_type type, zeno_tick tick,
                                   zeno_player_id player, zeno_player_id other)
{
    zeno_event_queue *queue = &client->events;
    if (queue->added - queue->taken == ZENO_EVENT_QUEUE_LENGTH)
        queue->taken++;
    zeno_client_event *event = &queue->items[queue->added++ % ZENO_EVENT_QUEUE_LENGTH];
    *event = (zeno_client_event){
        .type = type, .tick = tick, .player = zeno_public_id(player), .other = zeno_public_id(other)};
    return event;
}

bool zeno_client_next_event(zeno_client *client, zeno_client_event *event)
{
    zeno_event_queue *queue = &client->events;
    if (queue->taken == queue->added)
        return false;
    *event = queue->items[queue->taken++ % ZENO_EVENT_QUEUE_LENGTH];
    return true;
}

/* These happen for the local player when prediction reaches their tick, or at once if the news came after that. */
void zeno_events_announce_schedule(zeno_client *client)
{
    zeno_event_queue *queue = &client->events;
    const zeno_timeline *timeline = &client->schedule.timeline;
    zeno_tick tick = client->prediction.tick;
    zeno_tick last_start = queue->last_effect_start;
    zeno_tick last_end = queue->last_effect_end;
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        if (effect->start > last_start && effect->start <= tick && effect->end > last_end) {
            zeno_events_add(client, ZENO_CLIENT_EVENT_TIME_EFFECT_START, effect->start, effect->caster, ZENO_NO_PLAYER)
                ->kind = effect->skill;
            queue->last_effect_start =
                effect->start > queue->last_effect_start ? effect->start : queue->last_effect_start;
        }
        if (effect->end > last_end && effect->end <= tick) {
            zeno_events_add(client, ZENO_CLIENT_EVENT_TIME_EFFECT_END, effect->end, effect->caster, ZENO_NO_PLAYER)
                ->kind = effect->skill;
            queue->last_effect_end = effect->end > queue->last_effect_end ? effect->end : queue->last_effect_end;
        }
    }
    const zeno_edition *edition = zeno_schedule_edition(&client->schedule, tick);
    if (edition->revision != queue->rules_revision)
        zeno_events_add(client, ZENO_CLIENT_EVENT_RULES, edition->start, ZENO_NO_PLAYER, ZENO_NO_PLAYER);
    queue->rules_revision = edition->revision;
}

const char *zeno_client_event_name(zeno_client_event_type type)
{
    static const char *const names[] = {
        [ZENO_CLIENT_EVENT_JOIN] = "join",
        [ZENO_CLIENT_EVENT_LEAVE] = "leave",
        [ZENO_CLIENT_EVENT_ARROW_FIRED] = "arrow_fired",
        [ZENO_CLIENT_EVENT_ARROW_HIT] = "arrow_hit",
        [ZENO_CLIENT_EVENT_ARROW_EXPIRED] = "arrow_expired",
        [ZENO_CLIENT_EVENT_SHOT_REFUSED] = "shot_refused",
        [ZENO_CLIENT_EVENT_CAST_REFUSED] = "cast_refused",
        [ZENO_CLIENT_EVENT_TIME_EFFECT_START] = "time_effect_start",
        [ZENO_CLIENT_EVENT_TIME_EFFECT_END] = "time_effect_end",
        [ZENO_CLIENT_EVENT_JUMP] = "jump",
        [ZENO_CLIENT_EVENT_LAND] = "land",
        [ZENO_CLIENT_EVENT_KNOCKBACK] = "knockback",
        [ZENO_CLIENT_EVENT_DEATH] = "death",
        [ZENO_CLIENT_EVENT_RESPAWN] = "respawn",
        [ZENO_CLIENT_EVENT_RULES] = "rules",
        [ZENO_CLIENT_EVENT_CORRECTION] = "correction",
    };
    return (size_t)type < sizeof names / sizeof *names ? names[type] : "unknown";
}

const char *zeno_correction_cause_name(zeno_correction_cause cause)
{
    static const char *const names[ZENO_CORRECTION_CAUSE_COUNT] = {
        [ZENO_CORRECTION_LATE_INPUT] = "late_input", [ZENO_CORRECTION_KNOCKBACK] = "knockback",
        [ZENO_CORRECTION_CONTACT] = "contact",       [ZENO_CORRECTION_TIME_SCALE] = "time_scale",
        [ZENO_CORRECTION_RESPAWN] = "respawn",       [ZENO_CORRECTION_RULES] = "rules",
        [ZENO_CORRECTION_RESYNC] = "resync",         [ZENO_CORRECTION_UNEXPLAINED] = "unexplained",
    };
    return (size_t)cause < ZENO_CORRECTION_CAUSE_COUNT ? names[cause] : "unknown";
}
