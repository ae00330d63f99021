#include "soak/judge.h"

static const double MOST_DEPTH = 0.001;
static const double SKIN = 0.002;

/* A step up may carry a slow player this far over the rim. */
static const double STEP_HELP = 0.002;

/* Floats round, and in slow motion a gain of speed is carried until it shows. */
static const double SPEED_ROUNDING = 1.00001;

static const double STAY_REACH = 0.01;
static const double LONGEST_STAY_SECONDS = 2;

enum {
    ESCAPE_HEADINGS = 16,
    BLOCKED_TICKS_BEFORE_ESCAPE = 8,
};

const char *fault_text(fault found)
{
    static const char *const TEXTS[FAULT_COUNT] = {
        [FAULT_NONE] = "no fault",
        [FAULT_INSIDE] = "more than 1 mm inside geometry",
        [FAULT_THROUGH] = "passed through geometry",
        [FAULT_FLOATING] = "grounded with nothing under the foot",
        [FAULT_HANGING] = "hanging in the air",
        [FAULT_SNAGGED] = "stopped where the way ahead is free",
        [FAULT_TRAPPED] = "no input leaves a place that has a way out",
        [FAULT_FASTER] = "gained speed",
        [FAULT_LIFTED] = "gained upward speed in the air",
        [FAULT_FARTHER] = "went farther than its speed allows",
        [FAULT_CREEPING] = "moved when it should be at rest",
        [FAULT_SHAKING] = "shaking under a steady input",
        [FAULT_HELD_UP] = "held up by a step that can be climbed",
        [FAULT_THROWN] = "lost the ground on a step",
        [FAULT_CLIMBED] = "got onto what is too high, too steep or too tight",
        [FAULT_MISREPORTED] = "forward_blocked disagrees with the walk",
        [FAULT_INSIDE_MOVER] = "inside a mover, and not crushed",
        [FAULT_THROUGH_MOVER] = "passed through a mover",
        [FAULT_CRUSHED] = "crushed where there was room",
        [FAULT_SLIPPED] = "an idle rider did not keep their place",
        [FAULT_CACHED] = "a cache changed the result",
    };
    return TEXTS[found];
}

reference_shape judge_capsule(const judge *runner, double gap)
{
    const zeno_movement_rules *rules = &runner->context->rules;
    double radius = (double)rules->radius;
    return (reference_shape){radius, (double)rules->height - 2 * radius, radius + gap};
}

bool judge_has_room(const judge *runner, point from, point to, double gap)
{
    return reference_is_clear(runner->map, judge_capsule(runner, gap), from, to);
}

void judge_forget(judge *runner)
{
    *runner = (judge){.map = runner->map, .context = runner->context, .sweeps = runner->sweeps};
}

/* A short move that is clear in a straight line needs no trail. */
static bool has_way(const judge *runner, point from, point to)
{
    double radius = (double)runner->context->rules.radius;
    return (point_distance(from, to) < radius && judge_has_room(runner, from, to, -MOST_DEPTH)) ||
           trail_leads(runner->sweeps, runner->map, judge_capsule(runner, -MOST_DEPTH), from, to);
}

fault judge_way(const judge *runner, point from, point to)
{
    if (!isfinite(point_length(to)))
        return FAULT_THROUGH;
    if (point_equal(from, to) || has_way(runner, from, to))
        return FAULT_NONE;
    return judge_has_room(runner, to, to, -MOST_DEPTH) ? FAULT_THROUGH : FAULT_INSIDE;
}

fault judge_move(const judge *runner, const zeno_character *before, const zeno_character *after)
{
    point to = after->position;
    fault found = judge_way(runner, before->position, to);
    if (found != FAULT_NONE)
        return found;
    bool moved = !point_equal(before->position, to);
    if (!after->grounded || (!moved && before->grounded))
        return FAULT_NONE;
    reference_shape foot = judge_capsule(runner, SKIN + MOST_DEPTH);
    foot.axis_length = 0;
    return reference_is_clear(runner->map, foot, to, to) ? FAULT_FLOATING : FAULT_NONE;
}

static double seconds_of(const judge *runner, const judged_step *step)
{
    return (double)step->scale / ZENO_FULL_SPEED / runner->context->tick_rate;
}

static double level_length(point a)
{
    return sqrt(a.x * a.x + a.z * a.z);
}

static double wished_speed(const zeno_movement_rules *rules, const judged_step *step)
{
    double length = level_length((point){(double)step->input.x, 0, (double)step->input.z});
    if (step->before.control_loss > 0 || length < 0.0999)
        return 0;
    return lesser(length, 1) * (double)rules->speed * (step->input.run ? (double)rules->run_multiplier : 1);
}

/* The most that input, a jump and gravity could make of the speed, with no collision. */
static double most_speed(const judge *runner, const judged_step *step)
{
    const zeno_movement_rules *rules = &runner->context->rules;
    point velocity = point_of(step->before.velocity);
    double wished = wished_speed(rules, step);
    double fall = -(double)rules->gravity * seconds_of(runner, step);
    double jump = step->jumped ? (double)rules->jump_speed : 0;
    if (step->before.grounded) {
        double degrees = asin(lesser(level_length(point_of(step->before.ground_normal)), 1)) * 180 / M_PI;
        double downhill = wished * (1 + (double)rules->slope_acceleration * degrees / 90);
        return greater(point_length(velocity), downhill * 1.001) + (step->jumped ? jump + fall : 0);
    }
    double level = level_length(velocity);
    level = step->before.on_steep_slope ? hypot(level, wished) : greater(level, wished);
    return level_length((point){level, 0, greater(fabs(velocity.y), jump) + fall});
}

static fault judge_speed(const judge *runner, const judged_step *step)
{
    double most = most_speed(runner, step) * SPEED_ROUNDING + 1e-6;
    if (!(point_length(point_of(step->after.velocity)) <= most))
        return FAULT_FASTER;
    bool steers_in_air = !step->before.grounded && !step->after.grounded && step->before.control_loss <= 0;
    double most_rise = greater((double)step->before.velocity.y, 0) * SPEED_ROUNDING + 1e-5 * most;
    bool flew_throughout = steers_in_air && !step->jumped && !step->landed;
    if (flew_throughout && (double)step->after.velocity.y > most_rise)
        return FAULT_LIFTED;
    double travel = level_length(point_minus(step->after.position, step->before.position));
    return travel > most * seconds_of(runner, step) + STEP_HELP + MOST_DEPTH ? FAULT_FARTHER : FAULT_NONE;
}

static bool has_changed(const zeno_character *before, const zeno_character *after)
{
    return !point_equal(before->position, after->position) ||
           !point_equal(point_of(before->velocity), point_of(after->velocity)) ||
           !point_equal(point_of(before->ground_normal), point_of(after->ground_normal)) ||
           before->rim_drop != after->rim_drop || before->grounded != after->grounded;
}

/* A player who is left alone on the ground loses speed as fast as the rules say, and then keeps every bit. */
static bool is_creeping(const judge *runner, const judged_step *step)
{
    const zeno_movement_rules *rules = &runner->context->rules;
    if (step->scale == 0)
        return has_changed(&step->before, &step->after);
    if (!step->before.grounded || step->jumped || wished_speed(rules, step) > 0 || step->after.moving)
        return false;
    double speed = point_length(point_of(step->before.velocity));
    if (speed == 0)
        return has_changed(&step->before, &step->after);

    bool in_control = step->before.control_loss <= 0;
    double braking = (double)(in_control ? rules->ground_acceleration : rules->knockback_friction);
    double left = in_control && braking == 0 ? 0 : speed * SPEED_ROUNDING - braking * seconds_of(runner, step);
    return point_length(point_of(step->after.velocity)) > greater(left, 0);
}

static bool is_hanging(judge *runner, const judged_step *step)
{
    judge_stay *stay = &runner->in_air;
    stay->seconds += seconds_of(runner, step);
    if (step->after.grounded || step->landed || step->jumped ||
        fabs(step->after.position.y - stay->place.y) > STAY_REACH)
        *stay = (judge_stay){.place = step->after.position};
    return stay->seconds > LONGEST_STAY_SECONDS;
}

/* The first half of a stay is left for coming to rest. In the second, going back and forth is shaking. */
static bool is_shaking(judge *runner, const judged_step *step)
{
    judge_stay *stay = &runner->held;
    const zeno_move_input *held = &runner->held_input;
    bool steady = step->input.x == held->x && step->input.z == held->z && step->input.run == held->run &&
                  !step->jumped && step->before.control_loss <= 0;
    runner->held_input = step->input;
    stay->seconds += seconds_of(runner, step);
    stay->travel += point_distance(step->before.position, step->after.position);
    double net = point_distance(stay->place, step->after.position);
    if (!steady || net > 5 * STAY_REACH)
        *stay = (judge_stay){.place = step->after.position};
    else if (stay->seconds < LONGEST_STAY_SECONDS / 2)
        *stay = (judge_stay){.place = step->after.position, .seconds = stay->seconds};
    bool moved = !point_equal(step->before.position, step->after.position);
    return stay->seconds > LONGEST_STAY_SECONDS && moved && stay->travel > 4 * net;
}

/* The skin may stop a capsule anywhere within its 2 mm, so a way is free only if it keeps all but a hair of them. */
static bool is_free_towards(const judge *runner, point from, point direction)
{
    return judge_has_room(runner, from, point_along(from, direction, 0.1), 0.98 * SKIN);
}

static bool escapes(const judge *runner, zeno_character copy, point heading, bool jump)
{
    point start = copy.position;
    zeno_move_input input = {.x = (float)heading.x, .z = (float)heading.z, .jump = jump};
    for (uint32_t tick = 0; tick < runner->context->tick_rate; tick++) {
        zeno_character_step(&copy, NULL, &input, ZENO_FULL_SPEED, 1, runner->context);
        if (point_distance(start, copy.position) > STAY_REACH)
            return true;
    }
    return false;
}

static bool is_trapped(const judge *runner, const zeno_character *character)
{
    bool has_way_out = is_free_towards(runner, character->position, (point){0, 1, 0});
    for (int i = 0; i < ESCAPE_HEADINGS; i++) {
        point heading = point_heading(2 * M_PI * i / ESCAPE_HEADINGS);
        if (escapes(runner, *character, heading, false) || escapes(runner, *character, heading, true))
            return false;
        has_way_out = has_way_out || is_free_towards(runner, character->position, heading);
    }
    return has_way_out && !escapes(runner, *character, (point){0}, true);
}

static fault judge_blockage(judge *runner, const judged_step *step)
{
    bool blocked = step->after.grounded && step->scale > 0 && wished_speed(&runner->context->rules, step) > 0 &&
                   step->after.moving && point_equal(step->before.position, step->after.position);
    runner->ticks_blocked = blocked ? runner->ticks_blocked + 1 : 0;
    if (runner->ticks_blocked != BLOCKED_TICKS_BEFORE_ESCAPE)
        return FAULT_NONE;
    if (is_trapped(runner, &step->after))
        return FAULT_TRAPPED;
    point heading = point_heading(atan2((double)step->input.z, (double)step->input.x));
    bool is_level = step->after.ground_normal.y == 1;
    bool has_time = step->scale == ZENO_FULL_SPEED;
    return is_level && has_time && is_free_towards(runner, step->after.position, heading) ? FAULT_SNAGGED : FAULT_NONE;
}

fault judge_step(judge *runner, const judged_step *step)
{
    fault found = judge_move(runner, &step->before, &step->after);
    if (found == FAULT_NONE)
        found = judge_speed(runner, step);
    if (found == FAULT_NONE && is_creeping(runner, step))
        found = FAULT_CREEPING;
    if (found == FAULT_NONE && is_hanging(runner, step))
        found = FAULT_HANGING;
    if (found == FAULT_NONE && is_shaking(runner, step))
        found = FAULT_SHAKING;
    return found == FAULT_NONE ? judge_blockage(runner, step) : found;
}
