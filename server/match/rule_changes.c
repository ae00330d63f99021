/* Changes that prediction depends on are announced ahead, so that every client makes them on the server's tick. */
#include "match/state.h"

#include "rules/rule_table.h"

#include <string.h>

#define NOTICE_SECONDS 0.5f

static bool rules_are_equal(const zeno_rules *a, const zeno_rules *b)
{
    uint8_t bytes[2][ZENO_RULES_MOST_BYTES];
    size_t size = zeno_rules_encode(a, bytes[0]);
    return zeno_rules_encode(b, bytes[1]) == size && memcmp(bytes[0], bytes[1], size) == 0;
}

static void announce_if_free(zeno_match *match)
{
    zeno_announced_rules *announced = &match->announced;
    if (!match->rules_are_waiting || announced->start > match->world->tick)
        return;
    match->rules_are_waiting = false;
    announced->rules = match->settings.rules;
    announced->revision++;
    announced->start = match->world->tick + 1 + zeno_ticks_of(NOTICE_SECONDS, announced->rules.tick_rate);
}

bool zeno_match_change_rules(zeno_match *match, const zeno_rules *rules, zeno_error *error)
{
    uint32_t tick_rate = match->world->rules.tick_rate;
    if (rules->tick_rate != tick_rate)
        return zeno_fail(error, "tick_rate is %u; it cannot change while the server runs", tick_rate);
    if (!zeno_rules_check(rules, error))
        return false;
    match->settings.rules = *rules;
    match->rules_are_waiting = !rules_are_equal(rules, &match->announced.rules);
    announce_if_free(match);
    return true;
}

bool zeno_match_set_time_scale(zeno_match *match, float scale, zeno_error *error)
{
    if (!(scale >= 0.0f && scale <= 1.0f))
        return zeno_fail(error, "the time scale is %g; it must be from 0 to 1", (double)scale);
    zeno_command command = {
        .type = ZENO_COMMAND_TIME_SCALE,
        .source = ZENO_NO_PLAYER,
        .number = (int32_t)zeno_time_scale_of((double)scale),
        .amount = NOTICE_SECONDS,
    };
    return zeno_world_queue(match->world, &command) || zeno_fail(error, "this tick has no room for more commands");
}

void zeno_rule_changes_advance(zeno_match *match)
{
    announce_if_free(match);
    if (match->announced.start != match->world->tick + 1)
        return;
    zeno_world_set_rules(match->world, &match->announced.rules);
    ZENO_NOTIFY(&match->options.observer, rules_changed, &match->announced.rules);
}
