/* From what a player wishes to a velocity. */
#include "sim/angle.h"
#include "sim/movement/controller.h"

/* How far ahead, in metres, a player feels for what is in the way. */
static const float FEELER_REACH = 0.002f;

float zeno_uphill_degrees(zeno_vector ground_normal, zeno_vector direction)
{
    float into = -zeno_vector_dot(ground_normal, direction);
    float along = zeno_vector_length(zeno_vector_cross(ground_normal, direction));
    return into == 0.0f ? 0.0f : (float)zeno_angle_of((double)into, (double)along);
}

float zeno_slope_factor(const zeno_movement_rules *rules, zeno_vector ground_normal, zeno_vector direction)
{
    if (rules->slope_acceleration == 0.0f)
        return 1.0f;
    float degrees = zeno_uphill_degrees(ground_normal, direction);
    float factor = 1.0f + rules->slope_acceleration * fabsf(degrees) / 90.0f;
    return degrees > 0.0f ? 1.0f / factor : factor;
}

/* By the shortest rotation that takes up to the normal. */
static zeno_vector turned_onto(zeno_vector level, zeno_vector normal)
{
    float amount = zeno_vector_dot(level, normal) / (1.0f + normal.y);
    return zeno_vector_add_scaled(level, zeno_vector_add(normal, ZENO_UP), -amount);
}

/* At a small time scale one tick's gain is below a float's last bit, and would be lost if it were not carried. A
 * remainder that does show is left from a greater speed, which a collision or a knockback has since taken away. */
static void gain(const zeno_controller *controller, float *speed, float *remainder, float amount)
{
    float due = (*speed + *remainder == *speed ? *remainder : 0.0f) + amount;
    float sum = *speed + due;
    *remainder = controller->slowed ? due - (sum - *speed) : 0.0f;
    *speed = sum;
}

static void take_velocity(zeno_controller *controller, zeno_vector target)
{
    zeno_character *character = controller->character;
    character->velocity = target;
    character->velocity_remainder = (zeno_vector){.y = character->grounded ? 0.0f : character->velocity_remainder.y};
    controller->mean_velocity = target;
}

/* Exact even when the target is reached within the tick. */
static void accelerate_towards(zeno_controller *controller, zeno_vector target, float acceleration)
{
    zeno_character *character = controller->character;
    zeno_vector lack = zeno_vector_subtract(target, character->velocity);
    float needed = zeno_vector_length(lack);
    float possible = acceleration * controller->dt_seconds;
    if (needed <= possible) {
        take_velocity(controller, target);
        if (needed > 0.0f)
            controller->mean_velocity = zeno_vector_add_scaled(target, lack, -0.5f * needed / possible);
        return;
    }
    zeno_vector change = zeno_vector_scale(lack, possible / needed);
    controller->mean_velocity = zeno_vector_add_scaled(character->velocity, change, 0.5f);
    gain(controller, &character->velocity.x, &character->velocity_remainder.x, change.x);
    gain(controller, &character->velocity.y, &character->velocity_remainder.y, change.y);
    gain(controller, &character->velocity.z, &character->velocity_remainder.z, change.z);
}

static void steer_towards(zeno_controller *controller, zeno_vector target, float acceleration)
{
    if (acceleration == 0.0f)
        take_velocity(controller, target);
    else
        accelerate_towards(controller, target, acceleration);
}

static zeno_vector unblocked_wish(const zeno_controller *controller)
{
    zeno_position position = controller->character->position;
    float speed = zeno_vector_length(controller->wished_velocity);
    return speed > 0.0f ? zeno_drift(controller, &position, controller->wished_velocity, FEELER_REACH / speed)
                        : (zeno_vector){0};
}

/* A sliding player steers across the slope and away from it, but cannot brake. Each face takes its part of the wish
 * first, since the one slope that stands for a groove would send them from side to side. */
static zeno_vector keeping_the_slide(const zeno_controller *controller)
{
    const zeno_character *character = controller->character;
    zeno_vector wished = unblocked_wish(controller);
    zeno_vector downhill = zeno_vector_direction(zeno_vector_horizontal(character->ground_normal), (zeno_vector){0});
    float sliding = zeno_greater(zeno_vector_dot(character->velocity, downhill), 0.0f);
    return zeno_vector_add_scaled(wished, downhill, zeno_greater(sliding - zeno_vector_dot(wished, downhill), 0.0f));
}

void zeno_steer(zeno_controller *controller)
{
    zeno_vector wished_velocity = controller->wished_velocity;
    const zeno_character *character = controller->character;
    const zeno_movement_rules *rules = &controller->context->rules;
    controller->mean_velocity = character->velocity;

    if (character->grounded && controller->in_control) {
        float factor = zeno_slope_factor(rules, character->ground_normal, wished_velocity);
        zeno_vector target = turned_onto(zeno_vector_scale(wished_velocity, factor), character->ground_normal);
        steer_towards(controller, target, rules->ground_acceleration);
    } else if (character->grounded) {
        accelerate_towards(controller, (zeno_vector){0}, rules->knockback_friction);
    } else if (controller->in_control) {
        bool sliding = character->on_steep_slope && character->velocity.y <= 0.0f;
        zeno_vector target = sliding ? keeping_the_slide(controller) : wished_velocity;
        target.y = character->velocity.y;
        steer_towards(controller, target, rules->air_acceleration);
    }
}

void zeno_apply_gravity(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    float change = controller->context->rules.gravity * controller->dt_seconds;
    controller->mean_velocity.y = character->velocity.y + 0.5f * change;
    gain(controller, &character->velocity.y, &character->velocity_remainder.y, change);
    character->velocity = zeno_vector_no_longer_than(character->velocity, ZENO_MOST_SPEED);
}
