/* Movers are drawn at the local player's time, and their riders are known only in the past. */
#include "library/view/remotes.h"

zeno_placement zeno_mover_placement(const zeno_remotes *remotes, const zeno_entity_state *state, double tick)
{
    const zeno_tick_rules *tick_rules = remotes->tick_rules;
    zeno_tick end = (zeno_tick)ceil(tick);
    zeno_solid_source source = {
        .parts = remotes->entities->parts,
        .tick_rate = tick_rules->latest.rules.tick_rate,
        .time = zeno_tick_rules_time(tick_rules, end),
        .scale = zeno_timeline_scale(&tick_rules->timeline, end, ZENO_NO_PLAYER),
    };
    zeno_solid solid = zeno_solid_of(state, &source);
    return zeno_placement_between(&solid.from, &solid.to, 1.0 - ((double)end - tick));
}

void zeno_mover_carry(const zeno_remotes *remotes, uint32_t id, zeno_tick tick, zeno_position *position,
                      float *yaw_degrees)
{
    double drawn_tick = zeno_clock_drawn_tick(remotes->clock);
    const zeno_entity_state *drawn = zeno_entity_store_find(remotes->entities, id, (zeno_tick)floor(drawn_tick) + 1);
    if (drawn == NULL || !drawn->solid || drawn->disabled)
        return;
    const zeno_entity_state *earlier = zeno_entity_store_find(remotes->entities, id, tick);
    zeno_placement from = zeno_mover_placement(remotes, earlier != NULL ? earlier : drawn, (double)tick);
    zeno_placement to = zeno_mover_placement(remotes, drawn, drawn_tick);
    *position = zeno_placement_to_world(&to, zeno_placement_to_local(&from, *position));
    double yaw = (double)*yaw_degrees + to.yaw_degrees - from.yaw_degrees;
    *yaw_degrees = (float)(yaw - 360.0 * floor(yaw / 360.0));
}
