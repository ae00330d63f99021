/* Changes that prediction depends on are announced ahead, so that every client makes them on the server's tick. */
#include "match/simulation/simulation.h"

#include "rules/rule_table.h"

#include <string.h>

#define LEAD_SECONDS 0.5f

static bool rules_are_equal(const zeno_rules *a, const zeno_rules *b)
{
    uint8_t bytes[2][ZENO_RULES_MOST_BYTES];
    size_t size = zeno_rules_encode(a, bytes[0]);
    return zeno_rules_encode(b, bytes[1]) == size && memcmp(bytes[0], bytes[1], size) == 0;
}

static void announce_if_free(zeno_simulation *simulation)
{
    zeno_announced_rules *announced = &simulation->announced;
    if (!simulation->rules_are_waiting || announced->start > simulation->world->tick)
        return;
    simulation->rules_are_waiting = false;
    announced->rules = simulation->settings->rules;
    announced->revision++;
    announced->start = simulation->world->tick + 1 + zeno_ticks_of(LEAD_SECONDS, announced->rules.tick_rate);
}

bool zeno_simulation_change_rules(zeno_simulation *simulation, const zeno_rules *rules, zeno_error *error)
{
    uint32_t tick_rate = simulation->world->rules.tick_rate;
    if (rules->tick_rate != tick_rate)
        return zeno_fail(error, "tick_rate is %u; it cannot change while the server runs", tick_rate);
    if (!zeno_rules_check(rules, error))
        return false;
    simulation->settings->rules = *rules;
    simulation->rules_are_waiting = !rules_are_equal(rules, &simulation->announced.rules);
    announce_if_free(simulation);
    return true;
}

bool zeno_simulation_set_time_scale(zeno_simulation *simulation, float scale, zeno_error *error)
{
    if (!(scale >= 0.0f && scale <= 1.0f))
        return zeno_fail(error, "the time scale is %g; it must be from 0 to 1", (double)scale);
    zeno_command command = {
        .type = ZENO_COMMAND_TIME_SCALE,
        .source = ZENO_NO_PLAYER,
        .number = (int32_t)zeno_time_scale_of((double)scale),
        .amount = LEAD_SECONDS,
    };
    return zeno_world_queue(simulation->world, &command) || zeno_fail(error, "this tick has no room for more commands");
}

bool zeno_simulation_advance_rules(zeno_simulation *simulation, zeno_kind_map *kinds)
{
    announce_if_free(simulation);
    if (simulation->announced.start != simulation->world->tick + 1)
        return false;
    *kinds = zeno_world_set_rules(simulation->world, &simulation->announced.rules);
    zeno_fair_play_renumber(zeno_mode_runner_fair_play(simulation->runner), kinds);
    ZENO_NOTIFY(&simulation->observer, rules_changed, &simulation->announced.rules);
    return true;
}
