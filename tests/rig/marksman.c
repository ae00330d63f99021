#include "rig/marksman.h"

#define RANGE 10.0
#define ARROW_SPEED 40.0
#define CHEST_HEIGHT 1.35

typedef struct shooting_range {
    marksman_score score;
    uint32_t shots_wanted;
} shooting_range;

static void strafe(rig_player *target)
{
    zeno_xyz place = rig_self(target).exact_position;
    double distance = hypot(place.x, place.z);
    double inward = distance - RANGE;
    double x = -place.z - inward * place.x;
    double z = place.x - inward * place.z;
    if (distance > 0.0)
        rig_walk(target, (float)x, (float)z);
}

static void shoot(rig_player *shooter)
{
    shooting_range *range = shooter->rig->context;
    zeno_client_ability direct;
    zeno_client_player seen;
    if (range->score.shots == range->shots_wanted || !zeno_client_get_arrow_kind(shooter->client, DIRECT, &direct) ||
        direct.seconds_until_ready > 0.0 || !rig_sees(shooter, &shooter->rig->players[1], &seen))
        return;
    /* The arrow leaves at the start of this tick, which is a moment before the one being drawn. */
    zeno_client_self self = rig_self(shooter);
    double head_start = (self.player.drawn_tick - (double)self.tick) / shooter->rig->world->rules.tick_rate;
    zeno_xyz aim = seen.position;
    for (int i = 0; i < 3; i++) {
        double seconds = hypot(aim.x, aim.z) / ARROW_SPEED - head_start;
        aim = (zeno_xyz){seen.position.x + seen.velocity.x * seconds, seen.position.y + CHEST_HEIGHT,
                         seen.position.z + seen.velocity.z * seconds};
    }
    zeno_client_fire(shooter->client, DIRECT, aim, ZENO_CLIENT_NOBODY);
    range->score.shots++;
}

static void count_hits(rig *rig)
{
    shooting_range *range = rig->context;
    for (uint32_t i = 0; i < rig->world->event_count; i++) {
        const zeno_event *event = &rig->world->events[i];
        range->score.hits += event->type == ZENO_EVENT_ARROW_HIT && event->player == rig_id(&rig->players[1]);
    }
}

marksman_score marksman_shoot(rig_options options, zeno_link_conditions link, uint32_t shots)
{
    /* A hit must leave the target strafing. */
    zeno_arrow_rules *direct = &options.settings.rules.arrows[DIRECT];
    direct->damage = 0;
    direct->knockback = direct->stun_seconds = 0.0f;
    rig *rig = rig_create(&options);
    rig_player *shooter = rig_join(rig, link);
    rig_player *target = rig_join(rig, link);
    rig_place(shooter, 0, 0, 0);
    rig_place(target, RANGE, 0, 0);
    target->before_tick = strafe;
    rig_run(rig, 5);

    shooting_range range = {.shots_wanted = shots};
    rig->context = &range;
    rig->after_tick = count_hits;
    shooter->before_tick = shoot;
    rig_run(rig, shots * (double)direct->cooldown_seconds * 1.05 + 3.0);
    rig_destroy(rig);
    return range.score;
}
