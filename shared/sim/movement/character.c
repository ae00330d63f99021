#include "sim/movement/character.h"

#include "sim/angle.h"
#include "sim/movement/controller.h"

#include <string.h>

#define FIELD(member, type)                                          \
    {                                                                \
#member, ZENO_FIELD_##type, offsetof(zeno_character, member) \
    }

const zeno_field ZENO_CHARACTER_FIELDS[] = {
    FIELD(position.x, DOUBLE),
    FIELD(position.y, DOUBLE),
    FIELD(position.z, DOUBLE),
    FIELD(velocity.x, FLOAT),
    FIELD(velocity.y, FLOAT),
    FIELD(velocity.z, FLOAT),
    FIELD(velocity_remainder.x, FLOAT),
    FIELD(velocity_remainder.y, FLOAT),
    FIELD(velocity_remainder.z, FLOAT),
    FIELD(ground_normal.x, FLOAT),
    FIELD(ground_normal.y, FLOAT),
    FIELD(ground_normal.z, FLOAT),
    FIELD(rim_drop, FLOAT),
    FIELD(carried_x, FLOAT),
    FIELD(carried_z, FLOAT),
    FIELD(jump_cooldown, INT64),
    FIELD(control_loss, INT64),
    FIELD(jumps_used, UINT32),
    FIELD(moving, BOOL),
    FIELD(running, BOOL),
    FIELD(grounded, BOOL),
    FIELD(on_steep_slope, BOOL),
    FIELD(jumping, BOOL),
    FIELD(mount, UINT32),
    FIELD(crusher, UINT32),
    FIELD(riding, BOOL),
};

const size_t ZENO_CHARACTER_FIELD_COUNT = sizeof ZENO_CHARACTER_FIELDS / sizeof *ZENO_CHARACTER_FIELDS;

/* The cache is filled for about this much of the way ahead. */
static const float LEAD_SECONDS = 0.15f;

void zeno_move_context_set_rules(zeno_move_context *context, const zeno_movement_rules *rules)
{
    if (rules->max_slope_degrees != context->rules.max_slope_degrees) {
        double cosine = zeno_cosine((double)rules->max_slope_degrees);
        /* Ground that was built at exactly the limit is steep, whichever way its corners were rounded. */
        context->walkable_normal_y = (float)(cosine + 1e-5);
        context->max_slope_tangent = (float)(sqrt(1.0 - cosine * cosine) / cosine);
    }
    context->rules = *rules;
}

zeno_move_context zeno_move_context_make(const zeno_collision *collision, const zeno_movement_rules *rules,
                                         uint32_t tick_rate)
{
    zeno_move_context context = {.collision = collision, .tick_rate = tick_rate};
    zeno_move_context_set_rules(&context, rules);
    return context;
}

_Static_assert(offsetof(zeno_move_cache, triangles.group.gaps) % sizeof(float[ZENO_BLOCK_WIDTH]) == 0 &&
                   sizeof(zeno_move_cache) % sizeof(float[ZENO_BLOCK_WIDTH]) == 0,
               "the cache's padding must keep its blocks aligned");

/* The blocks are left alone, so that a match with few players never touches most of the pages. */
zeno_move_cache *zeno_move_caches_create(size_t count)
{
    zeno_move_cache *caches = zeno_tree_allocate(count * sizeof *caches);
    for (size_t i = 0; caches != NULL && i < count; i++)
        memset(&caches[i], 0, offsetof(zeno_move_cache, triangles.group));
    return caches;
}

void zeno_move_caches_destroy(zeno_move_cache *caches)
{
    zeno_tree_free(caches);
}

zeno_controller zeno_controller_of(zeno_character *character, zeno_nearby *nearby, const zeno_move_context *context)
{
    return (zeno_controller){
        .character = character,
        .context = context,
        .capsule = {&nearby->list, context->rules.radius, context->rules.height, context->solids},
        .in_control = character->control_loss <= 0,
    };
}

/* The list covers the move itself and, on the ground, a step up and a snap down. */
void zeno_controller_gather(const zeno_controller *controller, zeno_nearby *nearby, zeno_move_cache *cache)
{
    const zeno_character *character = controller->character;
    const zeno_move_context *context = controller->context;
    zeno_vector motion = zeno_vector_no_longer_than(
        zeno_vector_scale(controller->mean_velocity, controller->dt_seconds), ZENO_MOST_LEAD);
    zeno_bounds needed = zeno_bounds_swept(zeno_capsule_bounds(&controller->capsule, character->position), motion);
    float reach = character->grounded
                      ? context->rules.step_height + zeno_vector_length(motion) * context->max_slope_tangent
                      : 0.0f;
    needed.least.y -= reach + context->rules.ground_threshold;
    needed.most.y += reach;

    zeno_vector lead = zeno_vector_scale(controller->mean_velocity, LEAD_SECONDS);
    zeno_nearby_gather(nearby, context->collision, cache != NULL ? &cache->triangles : NULL, character->position,
                       zeno_bounds_grown(needed, 0.01f), lead);
}

static bool try_jump(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    const zeno_movement_rules *rules = &controller->context->rules;
    bool has_footing = character->grounded || (character->jumps_used > 0 && !character->on_steep_slope);
    if (!controller->in_control || !has_footing || character->jumps_used >= rules->max_jumps ||
        character->jump_cooldown > 0)
        return false;

    character->velocity.y =
        rules->jump_speed + (character->grounded ? zeno_greater(character->velocity.y, 0.0f) : 0.0f);
    character->velocity_remainder.y = 0.0f;
    character->jump_cooldown = zeno_game_time_of(rules->jump_cooldown_seconds, controller->context->tick_rate);
    character->jumps_used++;
    character->jumping = true;
    zeno_leave_ground(character);
    return true;
}

static bool is_known_clear(const zeno_controller *controller, const zeno_move_cache *cache)
{
    const zeno_capsule *capsule = &controller->capsule;
    if (capsule->solids != NULL)
        return zeno_solids_were_surveyed(capsule->solids, controller->character->position, capsule->radius,
                                         capsule->height);
    return cache != NULL && zeno_position_equal(cache->clear_position, controller->character->position) &&
           cache->clear_map == controller->context->collision->identity &&
           cache->clear_radius == controller->capsule.radius && cache->clear_height == controller->capsule.height;
}

static void get_clear(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    if (zeno_push_out(&controller->capsule, &character->position))
        zeno_note_clear(controller, character->position);
    else if (character->grounded)
        zeno_settle(controller);
}

/* Solids move first, so one may push a character along a way that it was about to fly anyway. */
static void deduct_push(zeno_controller *controller, zeno_vector push)
{
    zeno_vector way = zeno_vector_direction(push, (zeno_vector){0});
    float speed =
        zeno_lesser(zeno_vector_dot(controller->mean_velocity, way), zeno_vector_length(push) / controller->dt_seconds);
    if (speed > 0.0f)
        controller->mean_velocity = zeno_vector_add_scaled(controller->mean_velocity, way, -speed);
}

/* Returns whether the character landed. */
static bool move(zeno_controller *controller, zeno_nearby *nearby, zeno_move_cache *cache)
{
    const zeno_character *character = controller->character;
    bool known_clear = is_known_clear(controller, cache);
    if (known_clear && character->grounded && zeno_vector_is_zero(controller->mean_velocity))
        return false;

    zeno_controller_gather(controller, nearby, cache);
    if (!known_clear)
        get_clear(controller);
    if (!character->grounded) {
        zeno_apply_gravity(controller);
        if (controller->capsule.solids != NULL)
            deduct_push(controller, controller->capsule.solids->push);
        return zeno_fly(controller);
    }
    zeno_walk_unless_blocked(controller);
    return false;
}

static zeno_game_time count_down(zeno_game_time timer, zeno_time_scale scale)
{
    return timer > scale ? timer - scale : 0;
}

zeno_move_outcome zeno_character_step(zeno_character *character, zeno_move_cache *cache, const zeno_move_input *input,
                                      zeno_time_scale scale, float speed_factor, const zeno_move_context *context)
{
    zeno_move_outcome outcome = {0};
    if (scale == 0)
        return outcome;
    if (cache != NULL)
        zeno_move_cache_prefetch(cache);
    /* A state from outside may claim to stand on what is no ground, and the rules may have changed. */
    if (character->grounded && !zeno_is_walkable(context, character->ground_normal))
        zeno_leave_ground(character);

    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    controller.cache = cache;
    controller.dt_seconds = (float)scale / (float)(ZENO_FULL_SPEED * context->tick_rate);
    controller.slowed = scale < ZENO_FULL_SPEED;

    zeno_vector direction = controller.in_control ? zeno_wished_direction(input) : (zeno_vector){0};
    character->moving = !zeno_vector_is_zero(direction);
    character->running = character->moving && input->run;
    float speed = context->rules.speed * speed_factor * (character->running ? context->rules.run_multiplier : 1.0f);
    controller.wished_velocity =
        zeno_vector_add_scaled((zeno_vector){character->carried_x, 0.0f, character->carried_z}, direction, speed);
    if (character->on_steep_slope)
        zeno_controller_gather(&controller, &nearby, cache);
    if (input->coast) {
        controller.mean_velocity = character->velocity;
        controller.wished_velocity = zeno_vector_horizontal(character->velocity);
    } else {
        zeno_steer(&controller);
    }

    outcome.jumped = input->jump && try_jump(&controller);
    if (outcome.jumped)
        controller.mean_velocity.y = character->velocity.y;
    outcome.landed = move(&controller, &nearby, cache);

    character->velocity = zeno_vector_add(character->velocity, (zeno_vector){0});
    if (character->grounded)
        character->carried_x = character->carried_z = 0.0f;
    character->jump_cooldown = count_down(character->jump_cooldown, scale);
    character->control_loss = count_down(character->control_loss, scale);
    return outcome;
}

void zeno_character_set_velocity(zeno_character *character, zeno_vector velocity)
{
    velocity = zeno_vector_no_longer_than(velocity, ZENO_MOST_SPEED);
    float away = zeno_vector_dot(velocity, character->ground_normal);
    if (away > ZENO_PARALLEL_SINE * zeno_vector_length(velocity))
        zeno_leave_ground(character);
    else if (character->grounded)
        velocity = zeno_vector_add_scaled(velocity, character->ground_normal, -away);
    character->velocity = velocity;
}

void zeno_character_teleport(zeno_character *character, zeno_position position, zeno_vector velocity,
                             const zeno_move_context *context)
{
    *character = (zeno_character){.position = position, .velocity = velocity};
    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    zeno_controller_gather(&controller, &nearby, NULL);
    zeno_push_out(&controller.capsule, &character->position);

    zeno_footing footing;
    if (zeno_footing_below(&controller, character->position, context->rules.ground_threshold + ZENO_GAP_NOISE, true,
                           &footing))
        zeno_stand_on(character, &footing);
    zeno_character_set_velocity(character, character->velocity);
}

bool zeno_character_make_room(zeno_character *character, float widening, const zeno_move_context *context)
{
    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    zeno_controller_gather(&controller, &nearby, NULL);
    /* In a corner it takes the root of 3 times the widening. */
    return zeno_nudge_out(&controller.capsule, &character->position, widening > 0.0f ? 2.0f * widening : 0.0f);
}

void zeno_character_knock_back(zeno_character *character, zeno_vector impulse, zeno_game_time control_loss)
{
    if (character->grounded)
        character->velocity.y = zeno_greater(character->velocity.y, 0.0f);
    character->velocity = zeno_vector_add(character->velocity, impulse);
    character->jumps_used = 0;
    character->jump_cooldown = 0;
    character->jumping = false;
    zeno_character_set_velocity(character, character->velocity);
    zeno_character_take_control_away(character, control_loss);
    /* Steering would replace a level impulse before it had moved the character at all. */
    if (!zeno_vector_is_zero(zeno_vector_horizontal(impulse)))
        zeno_character_take_control_away(character, 1);
}

void zeno_character_take_control_away(zeno_character *character, zeno_game_time control_loss)
{
    if (control_loss > character->control_loss)
        character->control_loss = control_loss;
}

void zeno_character_push(zeno_character *character, zeno_move_cache *cache, float x, float z,
                         const zeno_move_context *context)
{
    zeno_character pushed = *character;
    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(&pushed, &nearby, context);
    controller.in_control = true;
    controller.dt_seconds = 1.0f;
    controller.mean_velocity = (zeno_vector){x, 0.0f, z};
    zeno_controller_gather(&controller, &nearby, cache);

    /* A command is applied among no solids, so a rider would find no ground to walk on. */
    if (pushed.grounded && !pushed.riding && zeno_is_walkable(context, pushed.ground_normal)) {
        controller.mean_velocity = zeno_along_ground(controller.mean_velocity, pushed.ground_normal);
        zeno_walk(&controller, controller.dt_seconds);
        pushed.velocity = character->velocity;
        *character = pushed;
    } else {
        zeno_drift(&controller, &character->position, controller.mean_velocity, controller.dt_seconds);
    }
}
