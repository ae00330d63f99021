#include "library/timing/tick_rules.h"

static zeno_rule_set rule_set_of(const zeno_rules *rules, uint32_t revision, zeno_tick start,
                                 const zeno_collision *collision)
{
    return (zeno_rule_set){*rules, zeno_move_context_make(collision, &rules->movement, rules->tick_rate), revision,
                           start};
}

void zeno_tick_rules_start(zeno_tick_rules *tick_rules, const zeno_welcome *welcome, const zeno_collision *collision)
{
    zeno_rule_set rule_set = rule_set_of(&welcome->rules, welcome->rules_revision, 0, collision);
    *tick_rules = (zeno_tick_rules){
        .earlier = rule_set,
        .latest = rule_set,
        .timeline = {.earlier_base = ZENO_FULL_SPEED, .base = ZENO_FULL_SPEED},
    };
}

bool zeno_tick_rules_receive(zeno_tick_rules *tick_rules, const zeno_snapshot_head *head)
{
    if (head->has_rules && head->rules_revision != tick_rules->latest.revision) {
        if (head->rules.tick_rate != tick_rules->latest.rules.tick_rate)
            return false;
        bool missed_some = head->rules_revision != tick_rules->latest.revision + 1;
        tick_rules->rules_known_from = missed_some ? head->rules_start : tick_rules->latest.start;
        tick_rules->earlier = tick_rules->latest;
        tick_rules->latest =
            rule_set_of(&head->rules, head->rules_revision, head->rules_start, tick_rules->earlier.context.collision);
    }
    if (head->has_timeline)
        tick_rules->timeline = head->timeline;
    if (tick_rules->settled_tick > 0)
        tick_rules->settled_game_ticks = zeno_tick_rules_game_ticks(tick_rules, (double)head->tick);
    tick_rules->settled_time = head->has_timeline ? head->game_time : zeno_tick_rules_time(tick_rules, head->tick);
    tick_rules->settled_tick = head->tick;
    return true;
}

/* The first tick after `tick` whose scale may differ from it. */
static zeno_tick next_change(const zeno_timeline *timeline, zeno_tick tick)
{
    zeno_tick next = timeline->base_start > tick ? timeline->base_start : INT64_MAX;
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        zeno_tick change = effect->start > tick ? effect->start : effect->end;
        if (change > tick && change < next)
            next = change;
    }
    return next;
}

double zeno_tick_rules_elapsed(const zeno_tick_rules *tick_rules, double from, double to, zeno_player_id player)
{
    if (to < from)
        return -zeno_tick_rules_elapsed(tick_rules, to, from, player);
    double elapsed = 0.0;
    for (uint32_t piece = 0; from < to && piece < 2 * ZENO_MOST_TIME_EFFECTS + 2; piece++) {
        zeno_tick tick = (zeno_tick)floor(from) + 1;
        double end = fmin(to, (double)(next_change(&tick_rules->timeline, tick) - 1));
        elapsed += (end - from) * zeno_timeline_scale(&tick_rules->timeline, tick, player) / ZENO_FULL_SPEED;
        from = end;
    }
    return elapsed;
}

double zeno_tick_rules_game_ticks(const zeno_tick_rules *tick_rules, double tick)
{
    return tick_rules->settled_game_ticks +
           zeno_tick_rules_elapsed(tick_rules, (double)tick_rules->settled_tick, tick, ZENO_NO_PLAYER);
}

static double time_since_settled(const zeno_tick_rules *tick_rules, double tick)
{
    return ZENO_FULL_SPEED *
           zeno_tick_rules_elapsed(tick_rules, (double)tick_rules->settled_tick, tick, ZENO_NO_PLAYER);
}

zeno_game_time zeno_tick_rules_time(const zeno_tick_rules *tick_rules, zeno_tick tick)
{
    /* The bound keeps a hostile server's ticks from overflowing the sum. */
    const double most = 1e18;
    return tick_rules->settled_time + llround(fmin(fmax(time_since_settled(tick_rules, (double)tick), -most), most));
}

zeno_moment zeno_tick_rules_moment(const zeno_tick_rules *tick_rules, zeno_parts parts, double tick)
{
    return (zeno_moment){parts, tick_rules->latest.rules.tick_rate, tick,
                         (double)tick_rules->settled_time + time_since_settled(tick_rules, tick)};
}
