/* Movement in the air and down steep ground. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

/* A surface whose normal points down more than this is a ceiling. */
static const float CEILING_NORMAL_Y = -0.5f;

typedef struct obstacles {
    zeno_planes all;
    zeno_planes walls; /* the level parts of the normals, ceilings left out */
    bool ceiling;
    bool slope;
} obstacles;

static void add_obstacle(obstacles *met, zeno_vector normal)
{
    met->all.normals[met->all.count++] = normal;
    met->slope |= normal.y > 0.0f;
    if (normal.y < CEILING_NORMAL_Y)
        met->ceiling = true;
    else
        met->walls.normals[met->walls.count++] =
            zeno_vector_direction(zeno_vector_horizontal(normal), (zeno_vector){0});
}

/* A thrown or sliding body is deflected freely. What a player steers meets every slope as an upright wall, so it can
 * neither lift them nor hold them up. */
static zeno_vector deflect(const zeno_controller *controller, const obstacles *met, zeno_vector velocity)
{
    if (met->ceiling)
        velocity.y = zeno_lesser(velocity.y, 0.0f);

    zeno_vector thrown = zeno_planes_clip(&met->all, velocity);
    if (!controller->in_control || (controller->character->on_steep_slope && velocity.y <= 0.0f && thrown.y < 0.0f))
        return thrown;
    zeno_vector steered = zeno_planes_clip(&met->walls, zeno_vector_horizontal(velocity));
    steered.y = velocity.y;
    steered = zeno_planes_clip(&met->all, steered);
    return steered.y > zeno_greater(velocity.y, 0.0f) ? (zeno_vector){0} : steered;
}

static inline zeno_vector deflected(const zeno_controller *controller, const obstacles *met, zeno_vector velocity)
{
    return met->all.count == 0 ? velocity : deflect(controller, met, velocity);
}

static void land(zeno_controller *controller, const zeno_footing *footing, float seconds_left)
{
    zeno_character *character = controller->character;
    zeno_vector velocity = character->velocity;
    zeno_stand_on(character, footing);
    if (controller->in_control)
        velocity = zeno_along_ground(zeno_vector_horizontal(velocity), footing->normal);
    else
        velocity = zeno_vector_add_scaled(velocity, footing->normal, -zeno_vector_dot(velocity, footing->normal));

    character->velocity = velocity;
    character->velocity_remainder = (zeno_vector){0};
    controller->mean_velocity = velocity;
    if (seconds_left > 0.0f)
        zeno_walk(controller, seconds_left);
}

/* Such a player must not walk on after landing, or they would leave the very ground that they steer for. */
static bool was_turned_back(const zeno_controller *controller, const obstacles *met)
{
    return (met->all.count > 0 || controller->character->on_steep_slope) &&
           zeno_vector_dot(controller->character->velocity, controller->wished_velocity) < 0.0f;
}

static bool rest_on_steep_ground(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    zeno_vector normal;
    zeno_support support = zeno_support_at(controller, character->position, &normal);
    if (support == ZENO_SUPPORT_WEDGED && character->velocity.y <= 0.001f * zeno_vector_length(character->velocity)) {
        land(controller, &(zeno_footing){character->position, ZENO_UP, 0.0f}, 0.0f);
        return true;
    }
    character->on_steep_slope = support == ZENO_SUPPORT_SLIDING;
    character->ground_normal = character->on_steep_slope ? normal : (zeno_vector){0};
    return false;
}

/* Only a character that is coming down onto the ground touches it early; one that was just launched never does. */
static bool touch_down(zeno_controller *controller)
{
    const zeno_character *character = controller->character;
    float reach = zeno_greater(controller->context->rules.ground_threshold - ZENO_SKIN, ZENO_GAP_NOISE);
    zeno_footing footing;
    if (character->velocity.y > 0.0f || !zeno_footing_below(controller, character->position, reach, false, &footing) ||
        zeno_vector_dot(character->velocity, footing.normal) > 0.0f)
        return false;
    land(controller, &footing, 0.0f);
    return true;
}

static bool try_flight(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    obstacles met;
    met.all.count = met.walls.count = 0;
    met.ceiling = met.slope = false;

    for (float seconds = controller->dt_seconds; met.all.count < ZENO_MOST_PLANES;) {
        zeno_vector motion = zeno_vector_scale(deflected(controller, &met, controller->mean_velocity), seconds);
        zeno_sweep sweep;
        zeno_controller_sweep_into(&sweep, controller, &character->position, motion);
        if (sweep.ends_clear)
            zeno_note_clear(controller, character->position);
        if (!sweep.blocked)
            break;
        seconds *= 1.0f - sweep.fraction;

        zeno_footing footing;
        zeno_contact bearing = sweep.contact;
        if (zeno_is_walkable(controller->context, bearing.normal) &&
            zeno_footing_at(controller, character->position, &bearing, false, &footing) &&
            zeno_vector_dot(motion, footing.normal) < 0.0f) {
            character->velocity = deflected(controller, &met, character->velocity);
            land(controller, &footing, was_turned_back(controller, &met) ? 0.0f : seconds);
            return true;
        }
        add_obstacle(&met, sweep.contact.normal);
    }

    character->velocity = deflected(controller, &met, character->velocity);
    return touch_down(controller) || ((met.slope || character->on_steep_slope) && rest_on_steep_ground(controller));
}

static bool is_stopped_dead(const zeno_character *character, zeno_position start)
{
    return zeno_vector_is_zero(character->velocity) && zeno_position_equal(start, character->position);
}

/* Whether a sweep grazes an edge or is stopped by it depends on its length and its way. So a fall that steering brings
 * to a stop is tried straight, and one that still gets nowhere is wedged, whatever a short probe finds. */
bool zeno_fly(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    zeno_position start = character->position;
    float fall_speed = character->velocity.y;
    if (try_flight(controller))
        return true;
    if (fall_speed >= 0.0f || controller->mean_velocity.y >= 0.0f || !is_stopped_dead(character, start))
        return false;

    character->velocity.y = fall_speed;
    controller->mean_velocity = (zeno_vector){.y = controller->mean_velocity.y};
    if (try_flight(controller))
        return true;
    if (!is_stopped_dead(character, start))
        return false;
    land(controller, &(zeno_footing){start, ZENO_UP, 0.0f}, 0.0f);
    return true;
}

zeno_vector zeno_drift(const zeno_controller *controller, zeno_position *position, zeno_vector velocity, float seconds)
{
    zeno_planes walls = {0};
    while (walls.count < ZENO_MOST_PLANES) {
        zeno_vector allowed = zeno_planes_clip(&walls, velocity);
        zeno_sweep sweep;
        zeno_controller_sweep_into(&sweep, controller, position, zeno_vector_scale(allowed, seconds));
        if (!sweep.blocked)
            return allowed;
        seconds *= 1.0f - sweep.fraction;
        walls.normals[walls.count++] = zeno_vector_direction(zeno_vector_horizontal(sweep.contact.normal), ZENO_UP);
    }
    return (zeno_vector){0};
}
