#include "library/schedule.h"

static zeno_edition edition_of(const zeno_rules *rules, uint32_t revision, zeno_tick start,
                               const zeno_collision *collision)
{
    return (zeno_edition){*rules, zeno_move_context_make(collision, &rules->movement, rules->tick_rate), revision,
                          start};
}

void zeno_schedule_start(zeno_schedule *schedule, const zeno_welcome *welcome, const zeno_collision *collision)
{
    zeno_edition edition = edition_of(&welcome->rules, welcome->rules_revision, 0, collision);
    *schedule = (zeno_schedule){
        .earlier = edition,
        .latest = edition,
        .timeline = {.earlier_base = ZENO_FULL_SPEED, .base = ZENO_FULL_SPEED},
    };
}

bool zeno_schedule_hear(zeno_schedule *schedule, const zeno_snapshot_head *head)
{
    if (head->has_rules && head->rules_revision != schedule->latest.revision) {
        if (head->rules.tick_rate != schedule->latest.rules.tick_rate)
            return false;
        bool missed_some = head->rules_revision != schedule->latest.revision + 1;
        schedule->rules_known_from = missed_some ? head->rules_start : schedule->latest.start;
        schedule->earlier = schedule->latest;
        schedule->latest =
            edition_of(&head->rules, head->rules_revision, head->rules_start, schedule->earlier.context.collision);
    }
    if (head->has_timeline)
        schedule->timeline = head->timeline;
    if (schedule->settled_tick > 0)
        schedule->settled_game_ticks = zeno_schedule_game_ticks(schedule, (double)head->tick);
    schedule->settled_tick = head->tick;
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

double zeno_schedule_elapsed(const zeno_schedule *schedule, double from, double to, zeno_player_id player)
{
    if (to < from)
        return -zeno_schedule_elapsed(schedule, to, from, player);
    double elapsed = 0.0;
    for (uint32_t piece = 0; from < to && piece < 2 * ZENO_MOST_TIME_EFFECTS + 2; piece++) {
        zeno_tick tick = (zeno_tick)floor(from) + 1;
        double end = fmin(to, (double)(next_change(&schedule->timeline, tick) - 1));
        elapsed += (end - from) * zeno_timeline_scale(&schedule->timeline, tick, player) / ZENO_FULL_SPEED;
        from = end;
    }
    return elapsed;
}

double zeno_schedule_game_ticks(const zeno_schedule *schedule, double moment)
{
    return schedule->settled_game_ticks +
           zeno_schedule_elapsed(schedule, (double)schedule->settled_tick, moment, ZENO_NO_PLAYER);
}
