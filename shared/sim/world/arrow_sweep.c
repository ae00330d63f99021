#include "sim/world/arrow_sweep.h"

#include "sim/world/internal.h"
#include "sim/world/shapes.h"

static const double SIGHT_STEP_METRES = 0.05;

enum {
    MOST_SIGHT_STEPS = 512
};

/* A straight part of one tick's flight, and the earliest touch found on it so far. */
typedef struct flight_segment {
    const zeno_world *world;
    zeno_player_id owner;
    uint32_t spared_team; /* 0 for none */
    float radius;
    zeno_position from, to;
    double ticks_before[2]; /* how long before the tick's end it starts and ends */
    uint32_t rewind;
    zeno_solid_reader *solids;
    uint32_t entity;
    double touch; /* as a fraction of the segment */
    zeno_player_id victim;
} flight_segment;

static double reach_of(const zeno_world *world, zeno_player_id id, uint32_t age_ticks)
{
    return 0.5 * (double)zeno_world_capsule(world, id).height + zeno_world_seen_reach(world, id, age_ticks);
}

void zeno_arrow_sweep_prepare(zeno_world *world)
{
    uint32_t rewind = 0;
    for (uint32_t index = 0; index < world->flying_count; index++)
        if (world->arrows[world->flying[index]].rewind > rewind)
            rewind = world->arrows[world->flying[index]].rewind;
    uint32_t age_ticks = 1 + (rewind + ZENO_REWIND_STEPS - 1) / ZENO_REWIND_STEPS;

    /* Cells grow with the players' usual pace, so that only the odd fast one is too large for a cell. */
    double total_reach = 1.0;
    uint32_t counted = 1;
    for (uint32_t index = 0; index < world->present_count; index++) {
        if (world->players[world->present[index]].body.alive) {
            total_reach += reach_of(world, world->present[index], age_ticks);
            counted++;
        }
    }
    zeno_grid_clear(world->internals->grid, 2.0 * total_reach / counted + 1.0);

    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        const zeno_body *body = &world->players[id].body;
        if (!body->alive)
            continue;
        zeno_cube cube = {body->character.position, reach_of(world, id, age_ticks)};
        cube.center.y += 0.5 * (double)zeno_world_capsule(world, id).height;
        zeno_grid_add(world->internals->grid, id, cube);
    }
}

static zeno_position relative_to_axis(zeno_position point, zeno_position feet, float radius)
{
    return (zeno_position){point.x - feet.x, point.y - feet.y - (double)radius, point.z - feet.z};
}

/* An arrow that overlaps the map may reach through it. So a touch counts only from when nothing is between the arrow's
 * centre and the player's axis, which is looked for at short steps for as long as the two overlap. */
static double first_touch_in_sight(const flight_segment *segment, zeno_player_id id)
{
    zeno_capsule_shape capsule = zeno_world_seen_capsule(segment->world, id, segment->ticks_before[1], segment->rewind);
    zeno_position start = relative_to_axis(
        segment->from, zeno_world_seen_capsule(segment->world, id, segment->ticks_before[0], segment->rewind).feet,
        capsule.radius);
    zeno_position end = relative_to_axis(segment->to, capsule.feet, capsule.radius);
    double reach = (double)capsule.radius + (double)segment->radius;
    double length = (double)capsule.height - 2.0 * (double)capsule.radius;
    zeno_position motion = {end.x - start.x, end.y - start.y, end.z - start.z};
    double touch = zeno_enter_capsule(start, motion, reach, length);
    if (touch > 1.0)
        return ZENO_NO_TOUCH;

    double step = SIGHT_STEP_METRES / (sqrt(motion.x * motion.x + motion.y * motion.y + motion.z * motion.z) + 1e-9);
    for (int steps = 0; steps < MOST_SIGHT_STEPS && touch <= 1.0 && touch <= segment->touch; steps++) {
        zeno_position at = zeno_position_between(start, end, touch);
        zeno_position axis = {.y = at.y < 0.0 ? 0.0 : at.y > length ? length : at.y};
        zeno_vector sight = zeno_position_offset(at, axis);
        if (steps > 0 && (double)zeno_vector_length(sight) > reach)
            break;
        zeno_collision_hit hit;
        double ticks_before = segment->ticks_before[0] + (segment->ticks_before[1] - segment->ticks_before[0]) * touch;
        zeno_level_cast ray = {zeno_position_between(segment->from, segment->to, touch), sight,
                               .ticks_before = {ticks_before, ticks_before}};
        if (!zeno_cast_at_level(segment->world->move_context.collision, segment->solids, &ray, &hit, NULL))
            return touch;
        touch += step;
    }
    return ZENO_NO_TOUCH;
}

static bool sweep_player(void *context, zeno_player_id id, zeno_position center)
{
    (void)center;
    flight_segment *segment = context;
    if (id == segment->owner ||
        (segment->spared_team != 0 && segment->world->players[id].body.team == segment->spared_team))
        return true;
    double touch = first_touch_in_sight(segment, id);

    /* Equal touches go to the lower id, so that the result does not depend on the grid's order. */
    if (touch <= 1.0 && (touch < segment->touch || (touch == segment->touch && id < segment->victim))) {
        segment->touch = touch;
        segment->victim = id;
        segment->entity = ZENO_NO_ENTITY;
    }
    return true;
}

static void sweep_segment(flight_segment *segment)
{
    zeno_vector motion = zeno_position_offset(segment->from, segment->to);
    zeno_collision_hit hit;
    zeno_level_cast cast = {
        segment->from, motion, segment->radius, true, {segment->ticks_before[0], segment->ticks_before[1]}};
    if (zeno_cast_at_level(segment->world->move_context.collision, segment->solids, &cast, &hit, &segment->entity))
        segment->touch = (double)hit.fraction;

    const double rounding_metres = 0.001;
    zeno_cube swept = {zeno_position_between(segment->from, segment->to, 0.5),
                       (double)(0.5f * zeno_vector_length(motion) + segment->radius) + rounding_metres};
    zeno_grid_search(segment->world->internals->grid, swept, UINT32_MAX, sweep_player, segment);
}

zeno_arrow_end zeno_arrow_sweep(const zeno_world *world, const zeno_arrow *arrow, zeno_game_time gain)
{
    zeno_game_time remaining = arrow->flight_time - arrow->flown;
    zeno_game_time advance = remaining < gain ? remaining : gain;
    double first_t = (double)arrow->flown / (double)arrow->flight_time;
    double last_t = (double)(arrow->flown + advance) / (double)arrow->flight_time;

    /* A flight may end part way through a tick, but a homing curve leads to where its target ends the tick. */
    double ticks_judged = arrow->target == ZENO_NO_PLAYER ? (double)advance / (double)gain : 1.0;

    /* A homing curve has moved from under the arrow, which rejoins it over the tick. */
    zeno_vector astray = zeno_position_offset(zeno_arrow_curve_point(&arrow->curve, first_t), arrow->position);

    zeno_solid_source source;
    zeno_solid_reader solids;
    zeno_solid_reader_open(&solids, zeno_world_solids(world, &source), ZENO_NO_TEAM);
    flight_segment segment = {.world = world,
                              .owner = arrow->owner,
                              .radius = world->rules.arrows[arrow->kind].radius,
                              .to = arrow->position,
                              .ticks_before = {1.0, 1.0},
                              .rewind = arrow->rewind,
                              .solids = &solids,
                              .touch = ZENO_NO_TOUCH,
                              .victim = ZENO_NO_PLAYER};
    if (world->rules.arrows[arrow->kind].passes_teammates && arrow->owner != ZENO_NO_PLAYER)
        segment.spared_team = world->players[arrow->owner].body.team;
    uint32_t count = zeno_arrow_curve_segments(&arrow->curve, last_t - first_t);
    for (uint32_t index = 1; index <= count; index++) {
        double ahead = (double)(count - index) / count;
        double t = last_t - (last_t - first_t) * ahead;
        segment.from = segment.to;
        segment.to =
            zeno_position_moved(zeno_arrow_curve_point(&arrow->curve, t), zeno_vector_scale(astray, (float)ahead));
        segment.ticks_before[0] = segment.ticks_before[1];
        segment.ticks_before[1] = 1.0 - ticks_judged * (1.0 - ahead);
        sweep_segment(&segment);
        if (segment.touch <= 1.0)
            return (zeno_arrow_end){zeno_position_between(segment.from, segment.to, segment.touch),
                                    t - (last_t - first_t) / count * (1.0 - segment.touch), true, segment.victim,
                                    segment.entity};
    }
    return (zeno_arrow_end){segment.to, last_t, false, ZENO_NO_PLAYER, ZENO_NO_ENTITY};
}
