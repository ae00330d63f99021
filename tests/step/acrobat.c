/* A step unlike capture the flag's, written against the public header alone: a jetpack with fuel, wall jumps and a
 * grappling hook. */
#include "acrobat.h"

enum {
    THRUST,
    ROPE_METRES,
    REEL_SPEED
};

static zeno_vec3 along(zeno_vec3 from, zeno_vec3 way, double metres)
{
    return (zeno_vec3){from.x + way.x * metres, from.y + way.y * metres, from.z + way.z * metres};
}

static zeno_vec3 middle_of(const zeno_step_player *p)
{
    return along(p->position, (zeno_vec3){0, 1, 0}, (double)p->height / 2);
}

static void fly(zeno_step_player *p)
{
    if ((p->held & JETPACK) && p->vars[FUEL_BURNT] < TANK_MICROSECONDS) {
        p->vars[FUEL_BURNT] += p->elapsed;
        p->velocity.y += (double)p->parameters[THRUST] * p->seconds;
        p->allowed_arrows = 0;
    } else if (p->grounded) {
        p->vars[FUEL_BURNT] = p->vars[FUEL_BURNT] > p->elapsed ? p->vars[FUEL_BURNT] - p->elapsed : 0;
    }
}

static void jump_off_wall(zeno_step_player *p)
{
    for (int side = 0; side < 8 && p->jump && !p->grounded; side++) {
        zeno_step_hit wall;
        zeno_vec3 reach = along(middle_of(p), p->direction(45.0 * side, 0), (double)p->radius + 0.2);
        if (p->sweep(p, middle_of(p), reach, 0, &wall) && wall.normal.y < 0.3) {
            p->launch = along((zeno_vec3){0, 6, 0}, wall.normal, 7);
            p->jump = false;
            p->actions |= 1U << WALL_JUMPED;
        }
    }
}

static void throw_hook(zeno_step_player *p)
{
    zeno_step_hit hit;
    zeno_vec3 end =
        along(middle_of(p), p->direction(p->yaw_degrees, p->pitch_degrees), (double)p->parameters[ROPE_METRES]);
    p->vars[HOOKED] = p->sweep(p, middle_of(p), end, 0.05, &hit);
    if (!p->vars[HOOKED])
        return;
    p->vars[ANCHOR_X] = (int32_t)(hit.position.x * 1000);
    p->vars[ANCHOR_Y] = (int32_t)(hit.position.y * 1000);
    p->vars[ANCHOR_Z] = (int32_t)(hit.position.z * 1000);
    p->actions |= 1U << HOOK_THROWN;
}

/* The rope draws the player in, and leaves their swing alone. What they have when they let go is carried on. */
static void swing(zeno_step_player *p)
{
    zeno_vec3 anchor = {p->vars[ANCHOR_X] / 1000.0, p->vars[ANCHOR_Y] / 1000.0, p->vars[ANCHOR_Z] / 1000.0};
    zeno_vec3 rope = along(anchor, middle_of(p), -1);
    double length = p->sqrt(rope.x * rope.x + rope.y * rope.y + rope.z * rope.z);
    p->vars[HOOKED] = (p->held & HOOK) && length > 1.5;
    if (!p->vars[HOOKED])
        return;
    double closing = (p->velocity.x * rope.x + p->velocity.y * rope.y + p->velocity.z * rope.z) / length;
    if (closing < (double)p->parameters[REEL_SPEED])
        p->velocity = along(p->velocity, rope, ((double)p->parameters[REEL_SPEED] - closing) / length);
    p->carried = p->velocity;
    p->steering = false;
}

static void step(zeno_step_player *p)
{
    if (!p->in_control) {
        p->vars[HOOKED] = false;
        return;
    }
    fly(p);
    jump_off_wall(p);
    if (p->pressed & HOOK)
        throw_hook(p);
    if (p->vars[HOOKED])
        swing(p);
}

const zeno_step ACROBAT = {
    .version = ZENO_STEP_VERSION,
    .name = "acrobat",
    .source_hash = ZENO_STEP_SOURCE_HASH,
    .step = step,
    .parameters = {[THRUST] = {"thrust", 20, 0, 100},
                   [ROPE_METRES] = {"rope", 40, 1, 100},
                   [REEL_SPEED] = {"reel_speed", 12, 0, 50}},
    .shown_vars = 1U << HOOKED | 1U << ANCHOR_X | 1U << ANCHOR_Y | 1U << ANCHOR_Z,
    .var_names = {[FUEL_BURNT] = "fuel_burnt"},
};
