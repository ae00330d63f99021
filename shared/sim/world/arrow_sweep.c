#include "sim/world/arrow_sweep.h"

#include "sim/world/shapes.h"

static const double SIGHT_STEP_METRES = 0.05;

enum {
    MOST_SIGHT_STEPS = 512
};

/* A straight part of one tick's flight, and the earliest touch found on it so far. */
typedef struct flight_segment {
    const zeno_arrow_scene *scene;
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

static zeno_position relative_to_axis(zeno_position point, zeno_position feet, float radius)
{
    return (zeno_position){point.x - feet.x, point.y - feet.y - (double)radius, point.z - feet.z};
}

/* An arrow that overlaps the map may reach through it. So a touch counts only from when nothing is between the arrow's
 * centre and the player's axis, which is looked for at short steps for as long as the two overlap. */
static double first_touch_in_sight(const flight_segment *segment, zeno_player_id id)
{
    const zeno_past *past = &segment->scene->past;
    zeno_capsule_shape capsule = zeno_past_capsule(past, id, segment->ticks_before[1], segment->rewind);
    zeno_position start = relative_to_axis(
        segment->from, zeno_past_capsule(past, id, segment->ticks_before[0], segment->rewind).feet, capsule.radius);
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
        if (!zeno_cast_at_level(segment->scene->collision, segment->solids, &ray, &hit, NULL))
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
        (segment->spared_team != 0 && segment->scene->players[id].body.team == segment->spared_team))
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
    if (zeno_cast_at_level(segment->scene->collision, segment->solids, &cast, &hit, &segment->entity))
        segment->touch = (double)hit.fraction;

    if (segment->scene->grid == NULL) {
        sweep_player(segment, segment->scene->only_player, segment->to);
        return;
    }
    const double rounding_metres = 0.001;
    zeno_cube swept = {zeno_position_between(segment->from, segment->to, 0.5),
                       (double)(0.5f * zeno_vector_length(motion) + segment->radius) + rounding_metres};
    zeno_grid_search(segment->scene->grid, swept, UINT32_MAX, sweep_player, segment);
}

/* Where the arrow gets to, from its position, when it gains this much game time in the tick. */
static zeno_arrow_end sweep(const zeno_arrow_scene *scene, const zeno_arrow *arrow, zeno_game_time gain)
{
    zeno_game_time remaining = arrow->flight_time - arrow->flown;
    zeno_game_time advance = remaining < gain ? remaining : gain;
    double first_t = (double)arrow->flown / (double)arrow->flight_time;
    double last_t = (double)(arrow->flown + advance) / (double)arrow->flight_time;

    /* A flight may end part way through a tick, but a homing curve leads to where its target ends the tick. */
    double ticks_judged = arrow->target == ZENO_NO_PLAYER ? (double)advance / (double)gain : 1.0;

    /* A homing curve has moved from under the arrow, which rejoins it over the tick. */
    zeno_vector astray = zeno_position_offset(zeno_arrow_curve_point(&arrow->curve, first_t), arrow->position);

    zeno_solid_reader solids;
    zeno_solid_reader_open(&solids, scene->solids, ZENO_NO_TEAM);
    flight_segment segment = {.scene = scene,
                              .owner = arrow->owner,
                              .radius = scene->rules->arrows[arrow->kind].radius,
                              .to = arrow->position,
                              .ticks_before = {1.0, 1.0},
                              .rewind = arrow->rewind,
                              .solids = &solids,
                              .touch = ZENO_NO_TOUCH,
                              .victim = ZENO_NO_PLAYER};
    if (scene->rules->arrows[arrow->kind].passes_teammates && scene->grid != NULL && arrow->owner != ZENO_NO_PLAYER)
        segment.spared_team = scene->players[arrow->owner].body.team;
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

/* A slowed arrow turns only as time passes for it, and then makes up the way to its target over the rest of its flight.
 * So it never leaps, however far they have gone. */
static zeno_position homing_end(const zeno_past *past, const zeno_arrow *arrow)
{
    zeno_capsule_shape capsule = past->find_sample(past, arrow->target, 0)->capsule;
    zeno_position target = zeno_chest_of(capsule.feet, capsule.height);
    double share = (double)past->scale / (double)(arrow->flight_time - arrow->flown);
    return arrow->was_slowed && share < 1.0 ? zeno_position_between(arrow->curve.points[2], target, share) : target;
}

zeno_arrow_end zeno_arrow_fly(zeno_arrow *arrow, const zeno_arrow_scene *scene)
{
    zeno_time_scale scale = scene->past.scale;
    zeno_position earlier_end = arrow->curve.points[2];
    if (arrow->target != ZENO_NO_PLAYER)
        arrow->curve = zeno_arrow_curve_make(arrow->curve.points[0], homing_end(&scene->past, arrow), arrow->arc);

    zeno_flight flight = {&arrow->curve, arrow->position, arrow->flown, arrow->flight_time};
    zeno_game_time gain = zeno_bubbles_advance(scene->bubbles, &flight, scale);
    if (gain < scale) {
        arrow->was_slowed = true;
        arrow->rewind = 0; /* what its shooter saw is long past by the time that it arrives */
        double share = (double)gain / scale;
        if (arrow->target != ZENO_NO_PLAYER && arrow->flown + gain < arrow->flight_time)
            arrow->curve = zeno_arrow_curve_make(
                arrow->curve.points[0], zeno_position_between(earlier_end, arrow->curve.points[2], share), arrow->arc);
    }
    if (gain == 0)
        return (zeno_arrow_end){.victim = ZENO_NO_PLAYER};

    zeno_arrow_end end = sweep(scene, arrow, gain);
    arrow->position = end.position;
    arrow->flown += gain;
    if (arrow->flown > arrow->flight_time)
        arrow->flown = arrow->flight_time;
    arrow->flying = !end.hit && arrow->flown < arrow->flight_time;
    return end;
}

zeno_command zeno_arrow_hit_command(const zeno_arrow_rules *kind, zeno_player_id victim, zeno_player_id shooter,
                                    zeno_vector direction)
{
    return (zeno_command){
        .type = kind->knockback > 0.0f ? ZENO_COMMAND_KNOCK_BACK : ZENO_COMMAND_STUN,
        .player = victim,
        .source = shooter,
        .amount = kind->stun_seconds,
        .vector = zeno_vector_scale(direction, kind->knockback),
    };
}
