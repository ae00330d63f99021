#include "library/output/output.h"

#include "base/locale_scope.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const zeno_event_type INTERNAL_TYPES[] = {
    [ZENO_CLIENT_EVENT_JOIN] = ZENO_EVENT_JOIN,
    [ZENO_CLIENT_EVENT_LEAVE] = ZENO_EVENT_LEAVE,
    [ZENO_CLIENT_EVENT_ARROW_FIRED] = ZENO_EVENT_ARROW_FIRED,
    [ZENO_CLIENT_EVENT_ARROW_HIT] = ZENO_EVENT_ARROW_HIT,
    [ZENO_CLIENT_EVENT_ARROW_EXPIRED] = ZENO_EVENT_ARROW_EXPIRED,
    [ZENO_CLIENT_EVENT_SHOT_REFUSED] = ZENO_EVENT_SHOT_REFUSED,
    [ZENO_CLIENT_EVENT_CAST_REFUSED] = ZENO_EVENT_CAST_REFUSED,
    [ZENO_CLIENT_EVENT_TIME_EFFECT_START] = ZENO_EVENT_TIME_EFFECT_START,
    [ZENO_CLIENT_EVENT_TIME_EFFECT_END] = ZENO_EVENT_TIME_EFFECT_END,
    [ZENO_CLIENT_EVENT_JUMP] = ZENO_EVENT_JUMP,
    [ZENO_CLIENT_EVENT_LAND] = ZENO_EVENT_LAND,
    [ZENO_CLIENT_EVENT_KNOCKBACK] = ZENO_EVENT_KNOCKBACK,
    [ZENO_CLIENT_EVENT_DEATH] = ZENO_EVENT_DEATH,
    [ZENO_CLIENT_EVENT_RESPAWN] = ZENO_EVENT_RESPAWN,
    [ZENO_CLIENT_EVENT_RULES] = ZENO_EVENT_RULES,
};

zeno_client_event_type zeno_public_event_type(zeno_event_type type)
{
    size_t index = 0;
    while (index < sizeof INTERNAL_TYPES / sizeof *INTERNAL_TYPES && INTERNAL_TYPES[index] != type)
        index++;
    return (zeno_client_event_type)index;
}

zeno_client_event *zeno_event_feed_add(zeno_event_feed *feed, zeno_client_event_type type, zeno_tick tick,
                                       zeno_player_id player)
{
    if (feed->added - feed->taken == ZENO_CLIENT_MOST_EVENTS)
        feed->taken++;
    zeno_client_full_event *full = &feed->items[feed->added++ % ZENO_CLIENT_MOST_EVENTS];
    *full = (zeno_client_full_event){
        .event = {.type = type, .tick = tick, .player = zeno_public_id(player), .other = ZENO_CLIENT_NOBODY}};
    return &full->event;
}

zeno_game_event *zeno_event_feed_add_game_event(zeno_event_feed *feed, zeno_game_event_type type, zeno_tick tick,
                                                zeno_player_id player)
{
    if (feed->game_events_added - feed->game_events_taken == ZENO_CLIENT_MOST_EVENTS)
        feed->game_events_taken++;
    zeno_game_event *event = &feed->game_events[feed->game_events_added++ % ZENO_CLIENT_MOST_EVENTS];
    *event = (zeno_game_event){.type = type, .tick = tick, .player = zeno_public_id(player)};
    return event;
}

bool zeno_full_event_copy(zeno_client_full_event *target, const zeno_client_full_event *source)
{
    size_t size = target->size;
    if (size < offsetof(zeno_client_full_event, event) + sizeof target->event)
        return false;
    memcpy(target, source, size < sizeof *source ? size : sizeof *source);
    target->size = size;
    return true;
}

void zeno_event_feed_add_rule_events(zeno_event_feed *feed, const zeno_tick_rules *tick_rules, zeno_tick tick)
{
    const zeno_timeline *timeline = &tick_rules->timeline;
    zeno_tick last_start = feed->last_effect_start;
    zeno_tick last_end = feed->last_effect_end;
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        if (effect->start > last_start && effect->start <= tick && effect->end > last_end) {
            zeno_event_feed_add(feed, ZENO_CLIENT_EVENT_TIME_EFFECT_START, effect->start, effect->caster)->kind =
                effect->skill;
            feed->last_effect_start = effect->start > feed->last_effect_start ? effect->start : feed->last_effect_start;
        }
        if (effect->end > last_end && effect->end <= tick) {
            zeno_event_feed_add(feed, ZENO_CLIENT_EVENT_TIME_EFFECT_END, effect->end, effect->caster)->kind =
                effect->skill;
            feed->last_effect_end = effect->end > feed->last_effect_end ? effect->end : feed->last_effect_end;
        }
    }
    const zeno_rule_set *rule_set = zeno_tick_rules_at(tick_rules, tick);
    if (rule_set->revision != feed->rules_revision)
        zeno_event_feed_add(feed, ZENO_CLIENT_EVENT_RULES, rule_set->start, ZENO_NO_PLAYER);
    feed->rules_revision = rule_set->revision;
}

const char *zeno_client_event_name(zeno_client_event_type type)
{
    if ((size_t)type < sizeof INTERNAL_TYPES / sizeof *INTERNAL_TYPES)
        return zeno_event_name(INTERNAL_TYPES[type]);
    return type == ZENO_CLIENT_EVENT_CORRECTION ? "correction" : "unknown";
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

void zeno_client_log(const zeno_client_options *options, const char *format, ...)
{
    if (options->log == NULL)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ZENO_USE_HOST_LOCALE;
    options->log(options->context, line);
}
