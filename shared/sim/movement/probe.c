/* What a game may ask about a character's surroundings. None of it costs a step anything. */
#include "sim/angle.h"
#include "sim/movement/controller.h"

static float distance_to_ground(const zeno_capsule *capsule, zeno_position position, float reach)
{
    return reach * zeno_capsule_sweep(capsule, &position, (zeno_vector){.y = -reach}).fraction;
}

/* Whether a step that barely fits is climbed can depend on the length of the stride, so one tick's is tried too. */
static bool is_walk_blocked(zeno_controller *controller, zeno_vector ahead)
{
    const zeno_move_context *context = controller->context;
    zeno_vector whole = zeno_along_ground(ahead, controller->character->ground_normal);
    controller->mean_velocity = zeno_vector_no_longer_than(whole, context->rules.speed / (float)context->tick_rate);
    if (zeno_meets_wall(controller))
        return true;
    controller->mean_velocity = whole;
    return zeno_meets_wall(controller);
}

/* On the ground this is a trial walk, so slopes and steps that a walk gets over block nothing. */
static bool is_blocked(zeno_controller *controller, zeno_vector direction)
{
    zeno_character *character = controller->character;
    zeno_vector ahead = zeno_vector_scale(zeno_vector_direction(direction, (zeno_vector){0}),
                                          controller->context->rules.forward_check_distance);
    if (character->grounded && zeno_is_walkable(controller->context, character->ground_normal))
        return is_walk_blocked(controller, ahead);
    zeno_position position = character->position;
    zeno_sweep sweep = zeno_controller_sweep(controller, &position, ahead);
    return sweep.blocked && !zeno_is_walkable(controller->context, sweep.contact.normal);
}

zeno_character_probe zeno_character_probe_ground(const zeno_character *character, const zeno_move_input *input,
                                                 const zeno_move_context *context)
{
    const zeno_movement_rules *rules = &context->rules;
    zeno_character copy = *character;
    zeno_nearby nearby;
    zeno_controller controller = {.character = &copy,
                                  .context = context,
                                  .capsule = {&nearby.list, rules->radius, rules->height, context->solids},
                                  .dt_seconds = 1.0f,
                                  .in_control = true};
    zeno_bounds around =
        zeno_bounds_grown(zeno_capsule_bounds(&controller.capsule, copy.position), rules->forward_check_distance);
    zeno_nearby_gather(&nearby, context->collision, NULL, copy.position, around, (zeno_vector){0});

    zeno_vector direction = zeno_wished_direction(input);
    zeno_vector normal = copy.ground_normal;
    return (zeno_character_probe){
        .ground_distance =
            copy.grounded ? 0.0f : distance_to_ground(&controller.capsule, copy.position, rules->ground_check_distance),
        .ground_slope_degrees =
            (float)zeno_angle_of((double)zeno_vector_length(zeno_vector_horizontal(normal)), (double)normal.y),
        .forward_slope_degrees = zeno_uphill_degrees(normal, direction),
        .slope_factor = copy.grounded ? zeno_slope_factor(rules, normal, direction) : 1.0f,
        .forward_blocked = is_blocked(&controller, direction),
    };
}
