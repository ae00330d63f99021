#include "brains/brain.h"

#include "sim/angle.h"
#include "sim/world/arrow_curve.h"

/* A runner covers 0.75 m between two probes, so each probe looks further ahead than that. */
static const double PROBE_SECONDS = 0.1;
static const float PROBE_AHEAD_METRES = 1.2f;
static const float PROBE_ABOVE_METRES = 2.0f;
static const float SAFE_DROP_METRES = 8.0f;

static const float FIRING_RANGE_METRES = 25.0f;

enum {
    MOST_HEADINGS_TRIED = 4
};

zeno_brain zeno_brain_make(zeno_behavior behavior, uint64_t seed)
{
    return (zeno_brain){.behavior = behavior, .random = {seed}};
}

static uint32_t ticks_between(zeno_brain *brain, const zeno_senses *senses, double least_seconds, double most_seconds)
{
    return (uint32_t)(zeno_random_between(&brain->random, least_seconds, most_seconds) * senses->tick_rate + 0.5);
}

/* Stays true from when the timer runs out until it is set again. */
static bool count_down(uint32_t *ticks)
{
    if (*ticks > 0)
        --*ticks;
    return *ticks == 0;
}

static zeno_vector random_heading(zeno_brain *brain)
{
    return zeno_look_direction((float)zeno_random_between(&brain->random, 0.0, 360.0), 0.0f);
}

static void change_course(zeno_brain *brain, const zeno_senses *senses)
{
    brain->heading = random_heading(brain);
    brain->running = zeno_random_chance(&brain->random, 0.5);
    float turn = (float)zeno_random_between(&brain->random, 45.0, 135.0);
    brain->turn_degrees_per_second = zeno_random_chance(&brain->random, 0.5) ? turn : -turn;
    brain->until_heading = senses->tick_rate;
    brain->until_probe = 0;
}

/* Timers start part way through, so that bots who join together do not act together. */
static void start(zeno_brain *brain, const zeno_senses *senses)
{
    change_course(brain, senses);
    brain->started = true;
    brain->yaw_degrees = (float)zeno_random_between(&brain->random, 0.0, 360.0);
    brain->next_kind = (uint8_t)zeno_random_below(&brain->random, 3);
    brain->until_heading = ticks_between(brain, senses, 0.0, 1.0);
    brain->until_jump = ticks_between(brain, senses, 0.0, 2.0);
    brain->until_shot = ticks_between(brain, senses, 0.0, 2.0);
    for (uint32_t button = 0; brain->has_buttons && button < ZENO_STEP_BUTTONS; button++)
        brain->until_button[button] = ticks_between(brain, senses, 0.0, 3.0);
}

static bool leads_to_ground(const zeno_senses *senses, zeno_vector heading)
{
    zeno_vector ahead = {heading.x * PROBE_AHEAD_METRES, PROBE_ABOVE_METRES, heading.z * PROBE_AHEAD_METRES};
    zeno_vector down = {0.0f, -PROBE_ABOVE_METRES - SAFE_DROP_METRES, 0.0f};
    return senses->ray_hits_map(senses->context, zeno_position_moved(senses->position, ahead), down);
}

static void avoid_falling(zeno_brain *brain, const zeno_senses *senses)
{
    brain->until_probe = (uint32_t)(PROBE_SECONDS * senses->tick_rate + 0.5);
    bool has_heading = zeno_vector_dot(brain->heading, brain->heading) > 0.0f;
    if (has_heading && leads_to_ground(senses, brain->heading))
        return;
    for (uint32_t tried = 0; tried < MOST_HEADINGS_TRIED; tried++) {
        brain->heading = random_heading(brain);
        if (leads_to_ground(senses, brain->heading))
            return;
    }
    brain->heading = (zeno_vector){0};
}

static void look_about(zeno_brain *brain, const zeno_senses *senses, zeno_input *input)
{
    float yaw = brain->yaw_degrees + brain->turn_degrees_per_second / (float)senses->tick_rate;
    yaw += yaw < 0.0f ? 360.0f : 0.0f;
    brain->yaw_degrees = yaw < 360.0f ? yaw : yaw - 360.0f;
    input->yaw_degrees = brain->yaw_degrees;
    input->pitch_degrees = fabsf(brain->yaw_degrees - 180.0f) / 6.0f - 15.0f;
}

static void roam(zeno_brain *brain, const zeno_senses *senses, zeno_input *input)
{
    if (count_down(&brain->until_heading))
        change_course(brain, senses);
    if (count_down(&brain->until_probe) && senses->can_act && senses->ray_hits_map)
        avoid_falling(brain, senses);
    input->move = (zeno_move_input){.x = brain->heading.x, .z = brain->heading.z, .run = brain->running};

    if (count_down(&brain->until_jump) && senses->can_act && senses->grounded) {
        input->move.jump = true;
        brain->until_jump = ticks_between(brain, senses, 1.5, 2.5);
    }
    look_about(brain, senses, input);
}

/* The first set bit at or after `from`, going round. One of the low `count` bits must be set. */
static uint8_t next_set_bit(uint32_t bits, uint32_t from, uint32_t count)
{
    while (!((bits >> (from % count)) & 1U))
        from++;
    return (uint8_t)(from % count);
}

/* Where the target's chest will be when the arrow arrives, if they keep their course on the level. */
static zeno_position lead(const zeno_senses *senses, uint8_t kind, const zeno_sighting *target)
{
    static const zeno_rules USUAL = {.movement.height = 1.8f, .arrows = {{.speed = 40.0f}}};
    const zeno_movement_rules *capsule = senses->rules ? &senses->rules->movement : &USUAL.movement;
    const zeno_arrow_rules *arrow = senses->rules ? &senses->rules->arrows[kind] : &USUAL.arrows[0];
    zeno_position from = zeno_chest_of(senses->position, capsule->height);
    zeno_position chest = zeno_chest_of(target->position, capsule->height);
    zeno_vector course = {target->velocity.x, 0.0f, target->velocity.z};
    zeno_position aim = chest;
    for (int refinement = 0; refinement < 3 && !arrow->homing; refinement++) {
        float seconds = (float)zeno_arrow_flight_time(arrow, from, aim, senses->tick_rate) /
                        ((float)ZENO_FULL_SPEED * (float)senses->tick_rate);
        aim = zeno_position_moved(chest, zeno_vector_scale(course, seconds));
    }
    return aim;
}

static void shoot(zeno_brain *brain, const zeno_senses *senses, zeno_input *input)
{
    zeno_sighting target;
    if (!senses->find_nearby_player(senses->context, FIRING_RANGE_METRES, &target)) {
        brain->until_shot = ticks_between(brain, senses, 0.25, 0.75);
        return;
    }
    uint8_t kind = next_set_bit(senses->arrows_ready, brain->next_kind, ZENO_MOST_ARROW_KINDS);
    input->fire = true;
    input->shot = (zeno_shot){.kind = kind, .target = lead(senses, kind, &target), .target_player = target.id};
    brain->next_kind = (uint8_t)(kind + 1);
    brain->until_shot = ticks_between(brain, senses, 1.5, 2.5);
}

static void fight(zeno_brain *brain, const zeno_senses *senses, zeno_input *input)
{
    bool shot_is_due = count_down(&brain->until_shot);
    if (!senses->can_act)
        return;
    if (shot_is_due && senses->arrows_ready % (1U << ZENO_MOST_ARROW_KINDS) != 0 && senses->find_nearby_player)
        shoot(brain, senses, input);

    uint32_t skills = senses->skills_ready % (1U << ZENO_MOST_SKILLS);
    if (skills != 0) {
        input->cast = true;
        uint32_t skipped = zeno_random_below(&brain->random, (uint32_t)__builtin_popcount(skills));
        for (; skipped > 0; skipped--)
            skills &= skills - 1;
        input->skill = next_set_bit(skills, 0, ZENO_MOST_SKILLS);
    }
}

static void press_buttons(zeno_brain *brain, const zeno_senses *senses, zeno_input *input)
{
    for (uint32_t button = 0; button < ZENO_STEP_BUTTONS; button++) {
        if (!count_down(&brain->until_button[button]))
            continue;
        uint16_t bit = (uint16_t)(1U << button);
        bool was_held = (brain->held & bit) != 0;
        bool holds = !was_held && zeno_random_chance(&brain->random, 0.5);
        input->pressed |= was_held ? 0 : bit;
        brain->held ^= was_held || holds ? bit : 0;
        brain->until_button[button] = ticks_between(brain, senses, 0.1, holds ? 1.5 : 3.0);
    }
    input->buttons = brain->held;
}

zeno_input zeno_brain_think(zeno_brain *brain, const zeno_senses *senses)
{
    zeno_input input = {0};
    if (brain->behavior == ZENO_BEHAVIOR_IDLE)
        return input;
    if (!brain->started)
        start(brain, senses);
    roam(brain, senses, &input);
    if (brain->behavior == ZENO_BEHAVIOR_BRAWL)
        fight(brain, senses, &input);
    if (brain->behavior == ZENO_BEHAVIOR_BRAWL && brain->has_buttons)
        press_buttons(brain, senses, &input);
    return input;
}
