/* A course turns with every change of the ground, and a walk may end on what cannot bear it. Either would send a player
 * who pushes into a corner to and fro for ever, so a walk that is held up has to gain ground, and keep it. */
#include "sim/movement/controller.h"

/* Less than this share of the wished speed is a crawl. */
static const float CRAWL_SHARE = 0.5f;

/* A walk that makes less than this share of its speed has slid back to its start. */
static const float LEAST_PACE_SHARE = 0.0005f;

/* Sweeps graze edges, so between two of them a player who pushes this nearly head-on would never come to rest. */
static const float HEAD_ON_SINE = 0.03f;

/* A slide along a face that is turned less than this towards the wished way gains only by rounding. */
static const float SIDEWAYS_SINE = 0.0005f;

/* A fall that ends no lower, and nearer to its start than this share of its path, has turned back. */
static const float LEAST_STRAIGHTNESS = 0.6f;

/* A fall that gains this share of the radius, downward, ahead or aside, has got away. */
static const float AWAY_SHARE = 0.1f;

/* A fall is foreseen for this many ticks, each no shorter than those of this rate. */
enum {
    FORESEEN_TICKS = 24,
    MOST_FORESEEN_RATE = 60,
};

/* Only a character that takes time to turn can be carried against its wish, and only while it is fast. */
static bool lacks_momentum(const zeno_controller *controller, float speed)
{
    float wished = zeno_vector_length(controller->wished_velocity);
    return controller->context->rules.ground_acceleration > 0.0f ? speed < CRAWL_SHARE * wished : wished > 0.0f;
}

static bool gains_ground(const zeno_controller *controller, zeno_vector level_travel, zeno_obstacle obstacle)
{
    float least_sine = obstacle == ZENO_OBSTACLE_EDGE ? HEAD_ON_SINE : SIDEWAYS_SINE;
    return zeno_vector_dot(level_travel, zeno_vector_direction(controller->wished_velocity, ZENO_UP)) >
           least_sine * zeno_vector_length(level_travel);
}

static bool has_something_below(const zeno_controller *controller)
{
    zeno_position position = controller->character->position;
    float reach = controller->context->rules.step_height + controller->capsule.radius;
    return zeno_controller_sweep(controller, &position, (zeno_vector){.y = -reach}).blocked;
}

static zeno_vector level_offset(zeno_position from, zeno_position to)
{
    return zeno_vector_horizontal(zeno_position_offset(from, to));
}

/* How far a character that has landed runs on before its input can stop it. */
static zeno_vector skid_of(const zeno_controller *controller)
{
    const zeno_character *character = controller->character;
    float braking = controller->context->rules.ground_acceleration;
    zeno_vector velocity = zeno_vector_horizontal(character->velocity);
    if (!character->grounded || braking == 0.0f || zeno_vector_dot(velocity, controller->wished_velocity) > 0.0f)
        return (zeno_vector){0};
    return zeno_vector_scale(velocity, 0.5f * zeno_vector_length(velocity) / braking);
}

/* Lets a copy fall under the same input, to see whether it gets away or only slides back to where its walk began. */
static bool will_slide_back(const zeno_controller *controller, zeno_position start)
{
    uint32_t rate = controller->context->tick_rate;
    zeno_character copy = *controller->character;
    zeno_controller faller = *controller;
    faller.character = &copy;
    faller.dt_seconds = 1.0f / (float)(rate < MOST_FORESEEN_RATE ? rate : MOST_FORESEEN_RATE);
    faller.foreseen = true;
    float path = zeno_vector_length(level_offset(start, copy.position));
    for (int tick = 0; tick < FORESEEN_TICKS && !copy.grounded; tick++) {
        zeno_position before = copy.position;
        zeno_steer(&faller);
        zeno_apply_gravity(&faller);
        zeno_fly(&faller);
        if (zeno_vector_length(zeno_position_offset(controller->character->position, copy.position)) >
            controller->capsule.radius)
            return false;
        path += zeno_vector_length(level_offset(before, copy.position));
    }
    float away = AWAY_SHARE * controller->capsule.radius;
    bool got_down = start.y - copy.position.y > (double)away;
    zeno_vector skid = skid_of(&faller);
    zeno_vector way = zeno_vector_add(level_offset(start, copy.position), skid);
    float net = zeno_vector_length(way);
    float ahead = zeno_vector_dot(way, zeno_vector_direction(controller->wished_velocity, ZENO_UP));
    if (!got_down && ahead < away && copy.on_steep_slope &&
        zeno_vector_dot(copy.velocity, controller->wished_velocity) < 0.0f)
        return true;
    if (net >= away)
        return ahead < (copy.grounded && !got_down ? 0.0f : -0.5f * net);
    return ahead <= 0.0f || (!got_down && net < LEAST_STRAIGHTNESS * (path + zeno_vector_length(skid)));
}

bool zeno_made_progress(const zeno_controller *controller, zeno_position start, float seconds, zeno_obstacle obstacle)
{
    const zeno_character *character = controller->character;
    if (obstacle != ZENO_OBSTACLE_NONE) {
        zeno_vector travel = level_offset(start, character->position);
        float speed = zeno_vector_length(character->velocity);
        float pace = zeno_vector_length(travel) / seconds;
        if (pace < LEAST_PACE_SHARE * speed || (lacks_momentum(controller, speed) && lacks_momentum(controller, pace) &&
                                                !gains_ground(controller, travel, obstacle)))
            return false;
    }
    return character->grounded || controller->foreseen || zeno_vector_is_zero(controller->wished_velocity) ||
           !has_something_below(controller) || !will_slide_back(controller, start);
}
