#include "soak/crossing.h"

#include "rules/rule_table.h"
#include "soak/threshold.h"
#include "soak/trace.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WALKS_PER_THRESHOLD = 3,
    MOST_TICKS_AT_FULL_PACE = 400,
    SPARE_TICKS_PER_STEP = 3,
    TICKS_TO_REST = 12,
};

static const double SKIN = 0.002;
static const double HEIGHT_TOLERANCE = 0.002;

typedef struct crossing {
    const round_options *options;
    zeno_random random;
    round_result result;
    threshold way;
    zeno_move_context context;
    zeno_move_cache cache;
    trail sweeps;
    judge runner;

    /* The walk that is under way. */
    zeno_character character;
    zeno_move_input input;
    zeno_time_scale scale;
    double seconds_left;
} crossing;

static double between(crossing *run, double least, double most)
{
    return zeno_random_between(&run->random, least, most);
}

static bool chance(crossing *run, double probability)
{
    return zeno_random_chance(&run->random, probability);
}

static zeno_movement_rules any_rules(crossing *run)
{
    zeno_movement_rules rules = zeno_rules_default().movement;
    if (chance(run, 0.4))
        return rules;
    rules.radius = (float)any_size(&run->random, 0.05, 2);
    rules.height = 2 * rules.radius + (chance(run, 0.2) ? 0 : (float)between(run, 0, 2));
    rules.step_height = (float)any_size(&run->random, 0.05, 1);
    rules.max_slope_degrees = (float)between(run, 20, 75);
    rules.ground_acceleration = chance(run, 0.7) ? 0 : (float)any_size(&run->random, 5, 100);
    return rules;
}

/* In radians from head-on. Beside a wall it is along the wall or into it. On a hill a walkable bevel turns a walker
 * by a few degrees, as any slope does, which would undo the most glancing approach. */
static double any_angle(crossing *run, double distance)
{
    if (run->way.has_side_wall)
        return atan(run->way.side_wall_skew) - (chance(run, 0.3) ? 0 : between(run, 0, 0.6));
    double most = lesser(atan(0.2 * run->way.half_width / distance), (run->way.hill == 0 ? 88 : 70) * M_PI / 180);
    return chance(run, 0.2) ? 0 : between(run, -most, most);
}

/* A walker gets the time that the steepest walkable ground would take, and a few ticks for each step. */
static void start_walk(crossing *run)
{
    static const uint32_t TICK_RATES[] = {10, 20, 30, 60, 60, 64, 128, 240};
    const threshold *way = &run->way;
    zeno_movement_rules *rules = &run->context.rules;
    run->context.tick_rate = TICK_RATES[zeno_random_below(&run->random, sizeof TICK_RATES / sizeof *TICK_RATES)];
    run->scale =
        chance(run, 0.7) ? ZENO_FULL_SPEED : (zeno_time_scale)(ZENO_FULL_SPEED * any_size(&run->random, 0.02, 1));
    double tick_seconds = (double)run->scale / ZENO_FULL_SPEED / run->context.tick_rate;

    point start = {way->start_x - any_size(&run->random, 0.001, 1), 0, 0};
    double distance = way->finish_x - start.x;
    double angle = any_angle(run, distance);
    double headway = way->has_side_wall ? 0.7 : cos(angle);
    double speed = chance(run, 0.4) ? 5 : any_size(&run->random, 0.05, 50);
    speed = lesser(greater(speed, distance / (headway * tick_seconds * MOST_TICKS_AT_FULL_PACE)), 50);
    rules->speed = (float)speed;

    double slope = (double)rules->max_slope_degrees;
    double acceleration = (double)rules->ground_acceleration;
    run->seconds_left = distance / (speed * headway) * (1 + slope / 90) / cos(slope * M_PI / 180) +
                        (acceleration > 0 ? 2 * sqrt(2 * distance / (acceleration * headway)) : 0) +
                        SPARE_TICKS_PER_STEP * (way->step_count + 1) * tick_seconds;

    double radius = (double)rules->radius + SKIN;
    start.z = way->has_side_wall ? way->side_wall_skew * start.x + radius * hypot(1, way->side_wall_skew) + 0.001 : 0;
    start.y = radius * hypot(1, way->hill) - (double)rules->radius + 0.001;
    zeno_character_teleport(&run->character, builder_to_world(&way->level, start), (zeno_vector){0}, &run->context);
    point heading = point_minus(builder_to_world(&way->level, point_heading(angle)), way->level.origin);
    run->input = (zeno_move_input){.x = (float)heading.x, .z = (float)heading.z};
    judge_forget(&run->runner);
}

static void trace(const crossing *run, const judged_step *step)
{
    static const char *const BARS[] = {"passable", "too high", "too tight"};
    const threshold *way = &run->way;
    uint32_t left = run->options->steps - run->result.steps;
    if (left >= run->options->traced_steps)
        return;
    trace_step(run->result.steps, step);
    if (left > 0)
        return;
    trace_rules(&run->context);
    point at = builder_from_world(&way->level, step->after.position);
    printf("%s: %u steps up to %g, the last %s, hill %g, %s side wall; in its frame at %.5f %.5f %.5f\n",
           BARS[way->bar], way->step_count, way->top_y, way->profile, way->hill, way->has_side_wall ? "a" : "no", at.x,
           at.y - way->hill * at.z, at.z);
}

/* Now and then time all but stops, so that the shortest strides are tried at every point of a step. */
static fault take_step(crossing *run)
{
    judged_step step = {.before = run->character, .input = run->input, .scale = run->scale};
    if (chance(run, 0.1))
        step.scale = (zeno_time_scale)any_size(&run->random, 1, run->scale);
    run->sweeps.count = 0;
    step.landed = zeno_character_step(&run->character, &run->cache, &step.input, step.scale, 1, &run->context).landed;
    step.after = run->character;

    run->seconds_left -= (double)step.scale / ZENO_FULL_SPEED / run->context.tick_rate;
    run->result.steps++;
    run->result.moving_steps += !point_equal(step.before.position, step.after.position);
    run->result.airborne_steps += !step.after.grounded;
    trace(run, &step);
    return judge_step(&run->runner, &step);
}

static bool reports_blocked(const crossing *run)
{
    return zeno_character_probe_ground(&run->character, &run->input, &run->context).forward_blocked;
}

static bool is_too_high(const crossing *run, point at)
{
    double radius = (double)run->context.rules.radius;
    double lowest_point = (radius + SKIN) * hypot(1, run->way.hill) - radius;
    return at.y - run->way.hill * at.z > run->way.top_y + lowest_point + HEIGHT_TOLERANCE;
}

static fault walk_across(crossing *run)
{
    const threshold *way = &run->way;
    double farthest_x = -INFINITY;
    for (int ticks_held = 0; run->result.steps < run->options->steps;) {
        fault found = take_step(run);
        if (found != FAULT_NONE)
            return found;
        point at = builder_from_world(&way->level, run->character.position);
        bool has_crossed = at.x >= way->finish_x;
        if (is_too_high(run, at) || (has_crossed && way->bar != BAR_NONE))
            return FAULT_CLIMBED;
        if (way->bar == BAR_NONE && !run->character.grounded)
            return FAULT_THROWN;
        if (way->bar == BAR_NONE && !way->has_side_wall && reports_blocked(run))
            return FAULT_MISREPORTED;
        if (has_crossed || fabs(at.z) > 0.8 * way->half_width)
            return has_crossed || way->bar != BAR_NONE ? FAULT_NONE : FAULT_HELD_UP;

        ticks_held = at.x > farthest_x ? 0 : ticks_held + 1;
        farthest_x = greater(farthest_x, at.x);
        if (way->bar != BAR_NONE && ticks_held == TICKS_TO_REST)
            return reports_blocked(run) ? FAULT_NONE : FAULT_MISREPORTED;
        if (run->seconds_left < 0)
            return way->bar == BAR_NONE ? FAULT_HELD_UP : FAULT_NONE;
    }
    return FAULT_NONE;
}

static void play_threshold(crossing *run, level_mesh *storage)
{
    zeno_movement_rules rules = any_rules(run);
    run->way = threshold_generate(storage, &rules, zeno_random_below(&run->random, UINT32_MAX));
    zeno_triangle_mesh mesh = builder_mesh(&run->way.level);
    zeno_collision *collision = zeno_collision_create(&mesh, ZENO_SIMD_BEST);
    reference *map = reference_create(&mesh);
    if (collision == NULL)
        abort();
    run->context = zeno_move_context_make(collision, &rules, 60);
    run->context.listener = trail_add;
    run->context.listener_state = &run->sweeps;
    run->runner = (judge){.map = map, .context = &run->context, .sweeps = &run->sweeps};
    for (int walk = 0; walk < WALKS_PER_THRESHOLD && run->result.found == FAULT_NONE; walk++) {
        start_walk(run);
        run->result.found = walk_across(run);
    }
    reference_destroy(map);
    zeno_collision_destroy(collision);
    run->runner = (judge){0};
    run->context = (zeno_move_context){0};
}

round_result crossings_play(level_mesh *storage, const round_options *options)
{
    crossing run = {.options = options, .random = {options->seed}};
    while (run.result.found == FAULT_NONE && run.result.steps < options->steps)
        play_threshold(&run, storage);
    return run.result;
}
