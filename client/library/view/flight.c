/* How far an arrow has flown. It follows the world's game time, less what it has lost in bubbles. That is found tick by
 * tick as the server finds it, and anew each time, so that a bubble that is heard of late still holds the arrow. */
#include "base/min_max.h"
#include "library/view/view.h"

#define MOST_UNSETTLED_SECONDS 4.0
#define MOST_FLIGHT_TICKS 1e12

/* In ticks of game time: what an arrow that has flown `flown_ticks` loses during `tick`. */
static double loss_during(const zeno_remotes *remotes, const zeno_tracked_arrow *arrow, double flown_ticks,
                          zeno_tick tick)
{
    const zeno_timeline *timeline = &remotes->tick_rules->timeline;
    zeno_bubbles bubbles;
    zeno_entity_store_find_bubbles(remotes->entities, timeline, tick, &bubbles);
    flown_ticks = fmax(flown_ticks, 0.0);
    if (bubbles.count == 0 || flown_ticks >= arrow->flight_ticks || arrow->flight_ticks > MOST_FLIGHT_TICKS)
        return 0.0;
    zeno_flight flight = {&arrow->curve, zeno_arrow_curve_point(&arrow->curve, flown_ticks / arrow->flight_ticks),
                          llround(flown_ticks * ZENO_FULL_SPEED), llround(arrow->flight_ticks * ZENO_FULL_SPEED)};
    zeno_time_scale scale = zeno_timeline_scale(timeline, tick, ZENO_NO_PLAYER);
    return (double)(scale - zeno_bubbles_advance(&bubbles, &flight, scale)) / ZENO_FULL_SPEED;
}

static double flown_by(const zeno_remotes *remotes, const zeno_tracked_arrow *arrow, zeno_tick tick)
{
    return zeno_tick_rules_game_ticks(remotes->tick_rules, (double)tick) - arrow->launch_game_ticks;
}

/* From the settled tick to `until`. An arrow that is drawn before the tick on which it was heard of had the same pace.
 */
static double loss_until(const zeno_remotes *remotes, const zeno_tracked_arrow *arrow, double until)
{
    zeno_tick tick = arrow->settled_tick;
    if (until < (double)tick)
        return (until - (double)tick) * loss_during(remotes, arrow, flown_by(remotes, arrow, tick), tick);
    double loss = 0.0;
    tick = ZENO_MAX(tick, (zeno_tick)(until - MOST_UNSETTLED_SECONDS * remotes->clock->tick_rate));
    for (; (double)tick < until; tick++)
        loss += fmin(until - (double)tick, 1.0) *
                loss_during(remotes, arrow, flown_by(remotes, arrow, tick) - loss, tick + 1);
    return loss;
}

double zeno_arrow_t(const zeno_client_view *view, const zeno_tracked_arrow *arrow, double tick, double game_ticks)
{
    double loss = view->remotes.entities->bubble_words > 0 ? loss_until(&view->remotes, arrow, tick) : 0.0;
    return (game_ticks - arrow->launch_game_ticks - loss) / arrow->flight_ticks;
}

void zeno_arrow_settle(const zeno_client_view *view, zeno_tracked_arrow *arrow, zeno_tick tick)
{
    if (tick <= arrow->settled_tick)
        return;
    double loss = view->remotes.entities->bubble_words > 0 ? loss_until(&view->remotes, arrow, (double)tick) : 0.0;
    arrow->launch_game_ticks += loss;
    arrow->was_slowed |= loss > 0.0;
    arrow->settled_tick = tick;
}
