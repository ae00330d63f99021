/* Movement on the ground. It is decided in the level plane, and the ground supplies the height. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

enum {
    MOST_LEGS = 64,
    MOST_RISING_LEGS = 16,
    /* A wall can turn the course on each of two grounds into the other, and a ceiling can send each rise back. Then the
     * way on is along the crease. */
    MOST_TURNS_ON_THE_SPOT = 4,
};

/* Keeps rounding from deciding whether ground at exactly the limit of reach is found. */
static const float REACH_SLACK = 0.0005f;

/* A walk that gets nowhere is tried again at half the length, down to this many metres. */
static const float SHORTEST_STRIDE = 0.05f;

/* A leg may rise this many metres, or half a step if that is more, before the ground is looked for again. */
static const float LEAST_LEG_RISE = 0.05f;

typedef enum walk_result {
    WALK_KEPT,
    WALK_UNDONE,
    WALK_BLOCKED, /* at its very start */
} walk_result;

/* A walk that is under way. */
typedef struct walk {
    zeno_position position;
    zeno_footing ground; /* where the capsule last stood */
    bool set_down;       /* at `ground`, so that there is no need to look below it */
    bool has_retried;
    zeno_planes walls;
    zeno_obstacle obstacle;
} walk;

zeno_vector zeno_along_ground(zeno_vector velocity, zeno_vector ground_normal)
{
    zeno_vector lifted = zeno_lifted_onto(velocity, ground_normal);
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
    return zeno_vector_no_longer_than(zeno_lifted_onto(level, ground_normal), zeno_vector_length(velocity));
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

/* Moves `ground` to below a capsule that has come from it to `position`. A character that is out of control flies off a
 * crest as any thrown thing would. */
static bool find_ground(const zeno_controller *controller, zeno_footing *ground, zeno_position position, float travel)
{
    const zeno_move_context *context = controller->context;
    float snap = context->rules.step_height + travel * context->max_slope_tangent - ground->rim_drop;
    float reach = zeno_greater(controller->in_control ? snap : 0.0f, context->rules.ground_threshold) + REACH_SLACK;
    zeno_sweep drop;
    zeno_controller_sweep_into(&drop, controller, &position, (zeno_vector){.y = -reach});
    if (!drop.blocked)
        return false;
    if (drop.ends_clear)
        zeno_note_clear(controller, position);
    if (zeno_is_plain_floor(context, &drop.contact)) {
        *ground = (zeno_footing){position, drop.contact.normal, 0.0f};
        return true;
    }
    zeno_footing below;
    zeno_contact bearing = drop.contact;
    if (!zeno_footing_after_drop(controller, position, &bearing, true, &below) ||
        (below.rim_drop > 0.0f && zeno_is_out_of_reach(controller, ground, below.position, &bearing)))
        return zeno_ground_from_steep_face(controller, ground, position, drop.contact);
    *ground = below;
    return true;
}

/* Returns whether the capsule was above the ground. */
static bool set_down(const zeno_controller *controller, walk *way)
{
    zeno_position above = way->position;
    float travel = zeno_vector_length(zeno_position_offset(way->ground.position, above));
    way->set_down = find_ground(controller, &way->ground, above, travel);
    if (way->set_down)
        way->position = way->ground.position;
    return above.y - way->position.y > (double)REACH_SLACK;
}

/* A rising course leads off into the air where its slope ends, which on a chamfer is at once. Short legs keep that from
 * carrying a fast walker onto what is too high. */
static float leg_seconds(const zeno_controller *controller, zeno_vector course, float seconds)
{
    float most_rise = zeno_greater(0.5f * controller->context->rules.step_height, LEAST_LEG_RISE);
    if (course.y * seconds <= most_rise || !controller->in_control)
        return seconds;
    return zeno_lesser(zeno_greater(most_rise / course.y, controller->dt_seconds / MOST_RISING_LEGS), seconds);
}

/* Returns the share of the level `motion` that it took to climb the contact, or 0 if it is a wall. */
static float climb_or_add_wall(const zeno_controller *controller, walk *way, zeno_vector motion,
                               const zeno_contact *contact)
{
    float share = zeno_climb_step(controller, &way->ground, way->position, motion, contact, way->walls.count > 0);
    if (share > 0.0f) {
        way->position = way->ground.position;
        way->set_down = true;
    } else {
        /* The first wall may be a step that could not be climbed while the course led into this one. */
        if (way->walls.count == 1 && !way->has_retried) {
            way->walls.count = 0;
            way->has_retried = true;
        }
        way->walls.normals[way->walls.count++] = contact->normal;
        way->obstacle = contact->on_face ? ZENO_OBSTACLE_FACE : ZENO_OBSTACLE_EDGE;
    }
    return share;
}

static void follow_ground(const zeno_controller *controller, float seconds, walk *way)
{
    const zeno_character *character = controller->character;
    way->position = character->position;
    way->ground = (zeno_footing){character->position, character->ground_normal, character->rim_drop};
    way->set_down = true;
    way->has_retried = false;
    way->walls.count = 0;
    way->obstacle = ZENO_OBSTACLE_NONE;

    zeno_vector course = controller->mean_velocity;
    for (int leg = 0, turns_on_the_spot = 0; leg < MOST_LEGS && way->walls.count < ZENO_MOST_PLANES; leg++) {
        float span = leg_seconds(controller, course, seconds);
        zeno_position from = way->position;
        zeno_sweep sweep;
        zeno_controller_sweep_into(&sweep, controller, &way->position, zeno_vector_scale(course, span));
        bool moved = !zeno_position_equal(from, way->position);
        way->set_down &= !moved;
        if (!sweep.blocked && span == seconds)
            break;
        seconds -= span * sweep.fraction;

        bool is_slope =
            sweep.blocked && sweep.contact.on_face && zeno_is_walkable(controller->context, sweep.contact.normal);
        bool came_down = moved && !is_slope && set_down(controller, way);
        bool is_met = sweep.blocked && !came_down;
        bool is_ground = is_met && continues_ground(controller, &way->ground, &sweep.contact);
        if (zeno_vector_length(zeno_position_offset(from, way->position)) > REACH_SLACK)
            turns_on_the_spot = 0;
        else
            turns_on_the_spot += came_down || (is_ground && way->walls.count > 0);
        if (is_ground && turns_on_the_spot <= MOST_TURNS_ON_THE_SPOT) {
            way->ground = (zeno_footing){way->position, sweep.contact.normal, 0.0f};
            way->set_down = false;
        } else if (is_met) {
            zeno_vector motion = zeno_vector_scale(zeno_vector_horizontal(course), is_ground ? 0.0f : seconds);
            seconds *= 1.0f - climb_or_add_wall(controller, way, motion, &sweep.contact);
        }
        course = course_between(&way->walls, way->ground.normal, controller->mean_velocity);
    }
}

bool zeno_meets_wall(const zeno_controller *controller)
{
    walk way;
    follow_ground(controller, 1.0f, &way);
    return way.walls.count > 0;
}

static bool vectors_differ(zeno_vector a, zeno_vector b)
{
    return !zeno_vector_is_zero(zeno_vector_subtract(a, b));
}

static walk_result try_walk(zeno_controller *controller, float seconds)
{
    zeno_character *character = controller->character;
    zeno_position start = character->position;
    zeno_vector start_normal = character->ground_normal;
    walk way;
    follow_ground(controller, seconds, &way);

    if (zeno_position_equal(way.position, start))
        return way.walls.count > 0 ? WALK_BLOCKED : WALK_KEPT;
    float travel = zeno_vector_length(zeno_position_offset(start, way.position));
    character->position = way.position;
    if (way.set_down || find_ground(controller, &way.ground, way.position, travel))
        zeno_stand_on(character, &way.ground);
    else
        zeno_leave_ground(character);
    /* A slide back down a steep face, or out of an edge's skin, can undo more than the walk made. */
    zeno_vector level_travel = zeno_vector_horizontal(zeno_position_offset(start, character->position));
    if (zeno_vector_dot(level_travel, controller->mean_velocity) < 0.0f)
        return WALK_UNDONE;
    if (way.walls.count > 0 || vectors_differ(way.ground.normal, start_normal))
        character->velocity = course_between(&way.walls, way.ground.normal, character->velocity);
    bool is_unhindered = way.obstacle == ZENO_OBSTACLE_NONE && character->grounded;
    return is_unhindered || zeno_made_progress(controller, start, seconds, way.obstacle) ? WALK_KEPT : WALK_UNDONE;
}

bool zeno_walk(zeno_controller *controller, float seconds)
{
    zeno_character before = *controller->character;
    for (;;) {
        walk_result result = try_walk(controller, seconds);
        if (result == WALK_KEPT)
            return true;
        *controller->character = before;
        if (result == WALK_BLOCKED || zeno_vector_length(controller->mean_velocity) * seconds < SHORTEST_STRIDE) {
            controller->character->velocity = (zeno_vector){0};
            return false;
        }
        seconds *= 0.5f;
    }
}

void zeno_settle(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    zeno_footing ground = {character->position, character->ground_normal, character->rim_drop};
    if (find_ground(controller, &ground, character->position, 0.0f))
        zeno_stand_on(character, &ground);
    else
        zeno_leave_ground(character);
}
