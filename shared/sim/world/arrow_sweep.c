#include "sim/world/arrow_sweep.h"

#include "sim/world/internal.h"

static const double NO_TOUCH = 2.0;
static const double MOST_SAG_METRES = 0.01;
static const double SIGHT_STEP_METRES = 0.05;

enum {
    MOST_SEGMENTS = 16,
    MOST_SIGHT_STEPS = 512,
};

/* A straight part of one tick's flight, and the earliest touch found on it so far. */
typedef struct flight_segment {
    const zeno_world *world;
    zeno_player_id owner;
    float radius;
    zeno_position from, to;
    double from_age_ticks, to_age_ticks; /* at which players are judged */
    double touch;                        /* as a fraction of the segment */
    zeno_player_id victim;
} flight_segment;

static double reach_of(const zeno_world *world, zeno_player_id id, uint32_t age_ticks)
{
    const zeno_history *history = &world->internals->history;
    return 0.5 * (double)world->rules.movement.height + zeno_history_at(history, id, 0)->travelled -
           zeno_history_at(history, id, age_ticks)->travelled;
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
        cube.center.y += 0.5 * (double)world->rules.movement.height;
        zeno_grid_add(world->internals->grid, id, cube);
    }
}

/* When a point that goes from `start` by `motion` first comes within `radius` of the origin. */
static double enter_sphere(zeno_position start, zeno_position motion, double radius)
{
    double outside = start.x * start.x + start.y * start.y + start.z * start.z - radius * radius;
    if (outside <= 0.0)
        return 0.0;
    double approach = -(start.x * motion.x + start.y * motion.y + start.z * motion.z);
    double speed_squared = motion.x * motion.x + motion.y * motion.y + motion.z * motion.z;
    double discriminant = approach * approach - speed_squared * outside;
    return approach > 0.0 && discriminant >= 0.0 ? outside / (approach + sqrt(discriminant)) : NO_TOUCH;
}

/* The same for the line that rises `length` from the origin. */
static double enter_capsule(zeno_position start, zeno_position motion, double radius, double length)
{
    double side =
        enter_sphere((zeno_position){start.x, 0.0, start.z}, (zeno_position){motion.x, 0.0, motion.z}, radius);
    if (side > 1.0)
        return NO_TOUCH;
    double height = start.y + motion.y * side;
    if (height >= 0.0 && height <= length)
        return side;
    if (height > length)
        start.y -= length;
    return enter_sphere(start, motion, radius);
}

static zeno_position relative_to_player(const flight_segment *segment, zeno_position point, zeno_player_id id,
                                        double age_ticks)
{
    zeno_position feet = zeno_history_position(&segment->world->internals->history, id, age_ticks);
    double capsule_radius = (double)segment->world->rules.movement.radius;
    return (zeno_position){point.x - feet.x, point.y - feet.y - capsule_radius, point.z - feet.z};
}

/* An arrow that overlaps the map may reach through it. So a touch counts only from when nothing is between the arrow's
 * centre and the player's axis, which is looked for at short steps for as long as the two overlap. */
static double first_touch_in_sight(const flight_segment *segment, zeno_position start, zeno_position end)
{
    const zeno_movement_rules *capsule = &segment->world->rules.movement;
    double reach = (double)capsule->radius + (double)segment->radius;
    double length = (double)capsule->height - 2.0 * (double)capsule->radius;
    zeno_position motion = {end.x - start.x, end.y - start.y, end.z - start.z};
    double touch = enter_capsule(start, motion, reach, length);
    if (touch > 1.0)
        return NO_TOUCH;

    double step = SIGHT_STEP_METRES / (sqrt(motion.x * motion.x + motion.y * motion.y + motion.z * motion.z) + 1e-9);
    for (int steps = 0; steps < MOST_SIGHT_STEPS && touch <= 1.0 && touch <= segment->touch; steps++) {
        zeno_position at = zeno_position_between(start, end, touch);
        zeno_position axis = {.y = at.y < 0.0 ? 0.0 : at.y > length ? length : at.y};
        zeno_vector sight = zeno_position_offset(at, axis);
        if (steps > 0 && (double)zeno_vector_length(sight) > reach)
            break;
        zeno_collision_hit hit;
        if (!zeno_collision_cast(segment->world->move_context.collision,
                                 zeno_position_between(segment->from, segment->to, touch), sight, 0.0f, &hit))
            return touch;
        touch += step;
    }
    return NO_TOUCH;
}

static bool sweep_player(void *context, zeno_player_id id, zeno_position center)
{
    (void)center;
    flight_segment *segment = context;
    if (id == segment->owner)
        return true;
    double touch =
        first_touch_in_sight(segment, relative_to_player(segment, segment->from, id, segment->from_age_ticks),
                             relative_to_player(segment, segment->to, id, segment->to_age_ticks));

    /* Equal touches go to the lower id, so that the result does not depend on the grid's order. */
    if (touch <= 1.0 && (touch < segment->touch || (touch == segment->touch && id < segment->victim))) {
        segment->touch = touch;
        segment->victim = id;
    }
    return true;
}

static void sweep_segment(flight_segment *segment)
{
    zeno_vector motion = zeno_position_offset(segment->from, segment->to);
    zeno_collision_hit hit;
    if (zeno_collision_cast_projectile(segment->world->move_context.collision, segment->from, motion, segment->radius,
                                       &hit))
        segment->touch = (double)hit.fraction;

    const double rounding_metres = 0.001;
    zeno_cube swept = {zeno_position_between(segment->from, segment->to, 0.5),
                       (double)(0.5f * zeno_vector_length(motion) + segment->radius) + rounding_metres};
    zeno_grid_search(segment->world->internals->grid, swept, UINT32_MAX, sweep_player, segment);
}

/* How many straight segments stay close to `span` of the curve's t. One does, unless the flight is only a few ticks. */
static uint32_t count_segments(const zeno_arrow_curve *curve, double span)
{
    zeno_position middle = zeno_position_between(curve->points[0], curve->points[2], 0.5);
    double sag = 0.5 * (double)zeno_vector_length(zeno_position_offset(middle, curve->points[1])) * span * span;
    uint32_t count = 1;
    while (count < MOST_SEGMENTS && sag > MOST_SAG_METRES * count * count)
        count++;
    return count;
}

zeno_arrow_end zeno_arrow_sweep(const zeno_world *world, const zeno_arrow *arrow)
{
    zeno_game_time remaining = arrow->flight_time - arrow->flown;
    zeno_game_time advance = remaining < world->scale ? remaining : world->scale;
    double first_t = (double)arrow->flown / (double)arrow->flight_time;
    double last_t = (double)(arrow->flown + advance) / (double)arrow->flight_time;

    /* A flight may end part way through a tick, but a homing curve leads to where its target ends the tick. */
    double ticks_judged = arrow->target == ZENO_NO_PLAYER ? (double)advance / world->scale : 1.0;
    double first_age_ticks = 1.0 + (double)arrow->rewind / ZENO_REWIND_STEPS;

    /* A homing curve has moved from under the arrow, which rejoins it over the tick. */
    zeno_vector astray = zeno_position_offset(zeno_arrow_curve_point(&arrow->curve, first_t), arrow->position);

    flight_segment segment = {.world = world,
                              .owner = arrow->owner,
                              .radius = world->rules.arrows[arrow->kind].radius,
                              .to = arrow->position,
                              .to_age_ticks = first_age_ticks,
                              .touch = NO_TOUCH,
                              .victim = ZENO_NO_PLAYER};
    uint32_t count = count_segments(&arrow->curve, last_t - first_t);
    for (uint32_t index = 1; index <= count; index++) {
        double ahead = (double)(count - index) / count;
        double t = last_t - (last_t - first_t) * ahead;
        segment.from = segment.to;
        segment.to =
            zeno_position_moved(zeno_arrow_curve_point(&arrow->curve, t), zeno_vector_scale(astray, (float)ahead));
        segment.from_age_ticks = segment.to_age_ticks;
        segment.to_age_ticks = first_age_ticks - ticks_judged * (1.0 - ahead);
        sweep_segment(&segment);
        if (segment.touch <= 1.0)
            return (zeno_arrow_end){zeno_position_between(segment.from, segment.to, segment.touch),
                                    t - (last_t - first_t) / count * (1.0 - segment.touch), true, segment.victim};
    }
    return (zeno_arrow_end){segment.to, last_t, false, ZENO_NO_PLAYER};
}
