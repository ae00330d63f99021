#include "bench/server/long_shots.h"

#include "bench/server/ground.h"
#include "bench/terrain.h"

#define CHEST_HEIGHT 1.35
#define DEGREES_PER_RADIAN 57.29578

enum {
    LEG_TICKS = 47, /* shares no factor with the time between shots, so they meet every part of the run */
    LOOK_BACK_TICKS = 4 * LEG_TICKS,
};

static void strafe(rig_player *target)
{
    rig_walk(target, rig_self(target).tick / LEG_TICKS % 2 == 0 ? 1.0f : -1.0f, 0.0f);
}

/* The run repeats itself, so the past tells where it will go. */
static zeno_xyz lead(const rig_player *shooter, const zeno_client_player *seen)
{
    const picture_watch *watch = shooter->rig->context;
    const zeno_rules *rules = &shooter->rig->world->rules;
    zeno_client_self self = rig_self(shooter);
    /* The arrow leaves at the start of this tick, which is a moment before the one being drawn. */
    double head_start = self.player.drawn_tick - (double)self.tick;
    double then = seen->drawn_tick - LOOK_BACK_TICKS;
    zeno_xyz aim = seen->position;
    for (int i = 0; i < 3; i++) {
        double flight = rig_distance(self.exact_position, aim) / (double)rules->arrows[DIRECT].speed * rules->tick_rate;
        aim.x = seen->position.x + picture_watch_truth(watch, seen->id, then + flight - head_start).position.x -
                picture_watch_truth(watch, seen->id, then).position.x;
    }
    aim.y += CHEST_HEIGHT;
    return aim;
}

static void shoot(rig_player *shooter)
{
    long_shots *range = shooter->context;
    zeno_client_player seen;
    if (!rig_sees(shooter, range->target, &seen))
        return;
    zeno_xyz aim = lead(shooter, &seen);
    zeno_xyz own = rig_self(shooter).exact_position;
    float yaw = (float)(atan2(own.x - aim.x, own.z - aim.z) * DEGREES_PER_RADIAN);
    zeno_client_set_controls(shooter->client, &(zeno_client_controls){.yaw_degrees = yaw});
    zeno_client_ability direct;
    if (range->is_firing && zeno_client_get_arrow_kind(shooter->client, DIRECT, &direct) &&
        direct.seconds_until_ready <= 0.0) {
        zeno_client_fire(shooter->client, DIRECT, aim, ZENO_CLIENT_NOBODY);
        range->shots++;
    }
}

static void count_hit(rig_player *shooter, const zeno_client_event *event)
{
    long_shots *range = shooter->context;
    range->hits += event->type == ZENO_CLIENT_EVENT_ARROW_HIT && event->player == rig_id(range->target);
}

void long_shots_start(long_shots *range)
{
    const double middle = ZENO_TERRAIN_METRES / 2.0;
    range->shooter->has_brain = range->target->has_brain = false;
    /* Inputs that are still on their way would walk them off the decks. */
    rig_walk(range->shooter, 0.0f, 0.0f);
    rig_walk(range->target, 0.0f, 0.0f);
    rig_run(range->shooter->rig, 0.5);
    rig_place(range->shooter, middle, GROUND_DECK_HEIGHT, middle + GROUND_RANGE_METRES);
    rig_place(range->target, middle, GROUND_DECK_HEIGHT, middle);
    range->shooter->context = range;
    range->shooter->before_tick = shoot;
    range->shooter->on_event = count_hit;
    range->target->before_tick = strafe;
}
