/* Movement on the ground. It is decided in the level plane, and the ground supplies the height. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

enum {
    MOST_LEGS = 24,
    /* A wall can turn the course on each of two grounds into the other. Then the way on is along their crease. */
    MOST_TURNS_ON_THE_SPOT = 4,
};

/* Keeps rounding from deciding whether ground at exactly the limit of reach is found. */
static const float REACH_SLACK = 0.0005f;

/* A walk that gets nowhere is tried again at half the length, down to this many metres. */
static const float SHORTEST_STRIDE = 0.05f;

static zeno_vector lifted_onto(zeno_vector level, zeno_vector ground_normal)
{
    level.y = 0.0f - (level.x * ground_normal.x + level.z * ground_normal.z) / ground_normal.y;
    return level;
}

zeno_vector zeno_along_ground(zeno_vector velocity, zeno_vector ground_normal)
{
    zeno_vector lifted = lifted_onto(velocity, ground_normal);
    float length = zeno_vector_length(lifted);
    return length > 0.0f ? zeno_vector_scale(lifted, zeno_vector_length(velocity) / length) : (zeno_vector){0};
}

/* Each wall acts along the line where it meets the ground, so no wall can lift a character or press it down. */
static zeno_vector course_between(const zeno_planes *walls, zeno_vector ground_normal, zeno_vector velocity)
{
    zeno_vector course = zeno_along_ground(velocity, ground_normal);
    if (walls->count == 0)
        return course;

    zeno_planes lines = {.count = walls->count};
    for (int i = 0; i < walls->count; i++) {
        zeno_vector line =
            zeno_vector_add_scaled(walls->normals[i], ground_normal, -walls->normals[i].y / ground_normal.y);
        lines.normals[i] = zeno_vector_direction(zeno_vector_horizontal(line), (zeno_vector){0});
    }
    zeno_vector level = zeno_planes_clip(&lines, zeno_vector_horizontal(course));
    return zeno_vector_no_longer_than(lifted_onto(level, ground_normal), zeno_vector_length(velocity));
}

/* Whether a contact is more ground to walk onto, and not a ledge that the round foot would ride up. */
static bool continues_ground(const zeno_controller *controller, const zeno_footing *footing,
                             const zeno_contact *contact)
{
    if (!zeno_is_walkable(controller->context, contact->normal))
        return false;
    if (contact->on_face)
        return true;
    bool is_crest = zeno_is_walkable(controller->context, contact->surface) && contact->normal.y >= contact->surface.y;
    float rise =
        controller->capsule.radius * (1.0f - zeno_vector_dot(contact->normal, footing->normal)) / footing->normal.y;
    return is_crest || rise - footing->rim_drop <= controller->context->rules.step_height + REACH_SLACK;
}

static zeno_obstacle follow_ground(zeno_controller *controller, float seconds, zeno_footing *footing,
                                   zeno_planes *walls)
{
    zeno_obstacle obstacle = ZENO_OBSTACLE_NONE;
    zeno_vector course = controller->mean_velocity;
    for (int leg = 0, turns_on_the_spot = 0; leg < MOST_LEGS && walls->count < ZENO_MOST_PLANES; leg++) {
        zeno_sweep sweep = zeno_controller_sweep(controller, &footing->position, zeno_vector_scale(course, seconds));
        if (!sweep.blocked)
            break;
        seconds *= 1.0f - sweep.fraction;

        zeno_vector level_motion = zeno_vector_scale(zeno_vector_horizontal(course), seconds);
        float share;
        bool is_ground = continues_ground(controller, footing, &sweep.contact);
        turns_on_the_spot = sweep.fraction > 0.0f ? 0 : turns_on_the_spot + is_ground;
        if (is_ground && turns_on_the_spot <= MOST_TURNS_ON_THE_SPOT) {
            *footing = (zeno_footing){footing->position, sweep.contact.normal, 0.0f};
        } else if (!is_ground && zeno_climb_step(controller, footing, level_motion, &sweep.contact, &share)) {
            seconds *= 1.0f - share;
        } else {
            walls->normals[walls->count++] = sweep.contact.normal;
            obstacle = sweep.contact.on_face ? ZENO_OBSTACLE_FACE : ZENO_OBSTACLE_EDGE;
        }
        course = course_between(walls, footing->normal, controller->mean_velocity);
    }
    return obstacle;
}

static bool vectors_differ(zeno_vector a, zeno_vector b)
{
    return !zeno_vector_is_zero(zeno_vector_subtract(a, b));
}

/* Returns whether the walk is one to keep. */
static bool try_walk(zeno_controller *controller, float seconds)
{
    zeno_character *character = controller->character;
    zeno_footing start = {character->position, character->ground_normal, character->rim_drop};
    zeno_footing footing = start;
    zeno_planes walls;
    walls.count = 0;
    zeno_obstacle obstacle = follow_ground(controller, seconds, &footing, &walls);

    bool moved = !zeno_position_equal(footing.position, start.position);
    if (moved) {
        zeno_stand_on(character, &footing);
        zeno_settle(controller, zeno_vector_length(zeno_position_offset(start.position, footing.position)));
    }
    zeno_vector normal = character->grounded ? character->ground_normal : footing.normal;
    if (walls.count > 0 || vectors_differ(normal, start.normal))
        character->velocity = course_between(&walls, normal, character->velocity);
    return !moved || zeno_made_progress(controller, start.position, seconds, obstacle);
}

void zeno_walk(zeno_controller *controller, float seconds)
{
    zeno_character before = *controller->character;
    while (!try_walk(controller, seconds)) {
        *controller->character = before;
        if (zeno_vector_length(controller->mean_velocity) * seconds < SHORTEST_STRIDE) {
            controller->character->velocity = (zeno_vector){0};
            return;
        }
        seconds *= 0.5f;
    }
}

/* A character that is out of control flies off a crest as any thrown thing would. */
void zeno_settle(zeno_controller *controller, float travel)
{
    zeno_character *character = controller->character;
    const zeno_move_context *context = controller->context;
    float snap = context->rules.step_height + travel * context->max_slope_tangent - character->rim_drop;
    float reach = zeno_greater(controller->in_control ? snap : 0.0f, context->rules.ground_threshold) + REACH_SLACK;

    zeno_footing footing;
    if (zeno_footing_below(controller, character->position, reach, true, &footing))
        zeno_stand_on(character, &footing);
    else
        zeno_leave_ground(character);
}
