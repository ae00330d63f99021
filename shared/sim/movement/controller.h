/* What the phases of one step share, and the phases themselves. Internal to the controller. */
#ifndef ZENO_SIM_MOVEMENT_CONTROLLER_H
#define ZENO_SIM_MOVEMENT_CONTROLLER_H

#include "sim/collision/bounds.h"
#include "sim/collision/capsule.h"
#include "sim/movement/character.h"

#define ZENO_UP ((zeno_vector){0.0f, 1.0f, 0.0f})

typedef struct zeno_controller {
    zeno_character *character;
    const zeno_move_context *context;
    zeno_move_cache *cache; /* optional */
    zeno_capsule capsule;
    float dt_seconds;
    bool slowed;
    bool in_control;
    bool foreseen; /* a copy that shows where a fall will end */
    zeno_vector wished_velocity;
    zeno_vector mean_velocity; /* over the tick; the character's own is the one at its end */
} zeno_controller;

/* A place to stand. */
typedef struct zeno_footing {
    zeno_position position;
    zeno_vector normal;
    float rim_drop;
} zeno_footing;

typedef enum zeno_support {
    ZENO_SUPPORT_NONE,
    ZENO_SUPPORT_SLIDING,
    ZENO_SUPPORT_WEDGED,
} zeno_support;

/* The last wall that a walk met. */
typedef enum zeno_obstacle {
    ZENO_OBSTACLE_NONE,
    ZENO_OBSTACLE_FACE,
    ZENO_OBSTACLE_EDGE,
} zeno_obstacle;

static inline bool zeno_is_walkable(const zeno_move_context *context, zeno_vector normal)
{
    return normal.y > context->walkable_normal_y;
}

/* A walkable face that the skin rests on, which is how nearly every drop ends. */
static inline bool zeno_is_plain_floor(const zeno_move_context *context, const zeno_contact *contact)
{
    return contact->on_face && zeno_is_walkable(context, contact->normal) &&
           ZENO_SKIN - contact->gap <= 2.0f * ZENO_GAP_NOISE;
}

/* The vector along the ground that is `level` when seen from above. */
static inline zeno_vector zeno_lifted_onto(zeno_vector level, zeno_vector ground_normal)
{
    level.y = 0.0f - (level.x * ground_normal.x + level.z * ground_normal.z) / ground_normal.y;
    return level;
}

static inline void zeno_report_move(const zeno_move_context *context, zeno_position from, zeno_position to)
{
    if (context->listener != NULL)
        context->listener(context->listener_state, from, to);
}

static inline void zeno_controller_sweep_into(zeno_sweep *sweep, const zeno_controller *controller,
                                              zeno_position *position, zeno_vector motion)
{
    zeno_position from = *position;
    zeno_capsule_sweep_into(sweep, &controller->capsule, position, &motion);
    zeno_report_move(controller->context, from, *position);
}

static inline zeno_sweep zeno_controller_sweep(const zeno_controller *controller, zeno_position *position,
                                               zeno_vector motion)
{
    zeno_sweep sweep;
    zeno_controller_sweep_into(&sweep, controller, position, motion);
    return sweep;
}

/* Spares the next step its search for overlaps, if it starts at `position`. */
static inline void zeno_note_clear(const zeno_controller *controller, zeno_position position)
{
    zeno_move_cache *cache = controller->cache;
    if (cache == NULL)
        return;
    cache->clear_position = position;
    cache->clear_map = controller->context->collision->identity;
    cache->clear_radius = controller->capsule.radius;
    cache->clear_height = controller->capsule.height;
}

/* character.c */

/* The controller's capsule reads `nearby`, which zeno_controller_gather fills for a move at the mean velocity. */
zeno_controller zeno_controller_of(zeno_character *character, zeno_nearby *nearby, const zeno_move_context *context);
void zeno_controller_gather(const zeno_controller *controller, zeno_nearby *nearby, zeno_move_cache *cache);

/* steering.c */

/* No longer than 1, and 0 within the dead zone. */
static inline zeno_vector zeno_wished_direction(const zeno_move_input *input)
{
    const float dead_zone = 0.1f;
    zeno_vector direction = {input->x, 0.0f, input->z};
    float square = zeno_vector_dot(direction, direction);
    if (!isfinite(square) || square <= dead_zone * dead_zone)
        return (zeno_vector){0};
    return zeno_vector_no_longer_than(direction, 1.0f);
}

float zeno_uphill_degrees(zeno_vector ground_normal, zeno_vector direction);
float zeno_slope_factor(const zeno_movement_rules *rules, zeno_vector ground_normal, zeno_vector direction);

/* On steep ground this reads the map, so the triangles must have been gathered. */
void zeno_steer(zeno_controller *controller);
void zeno_apply_gravity(zeno_controller *controller);

/* ground.c */

/* What the capsule stands on at `position`, where a sweep ended on `contact`, which becomes the one that bears it. A
 * character that comes from the ground may stand on any part of a rim, and one from the air only on a part that is
 * nearly below it. */
bool zeno_footing_at(const zeno_controller *controller, zeno_position position, zeno_contact *contact, bool from_ground,
                     zeno_footing *footing);

/* As above, where a drop ended. Steep faces that wedge the capsule are footing too. */
bool zeno_footing_after_drop(const zeno_controller *controller, zeno_position position, zeno_contact *contact,
                             bool from_ground, zeno_footing *footing);

/* Looks for footing up to `reach` below `position`. */
bool zeno_footing_below(const zeno_controller *controller, zeno_position position, float reach, bool from_ground,
                        zeno_footing *footing);

/* How steep faces hold the capsule up. When it slides, `normal` is that of the one slope that would act as they do. */
zeno_support zeno_support_at(const zeno_controller *controller, zeno_position position, zeno_vector *normal);

void zeno_stand_on(zeno_character *character, const zeno_footing *footing);
void zeno_leave_ground(zeno_character *character);

/* walking.c */

/* The velocity with the same heading and speed that runs along the ground. */
zeno_vector zeno_along_ground(zeno_vector velocity, zeno_vector ground_normal);

/* Returns false if the way is blocked. Then nothing has changed but the velocity, which is 0. */
bool zeno_walk(zeno_controller *controller, float seconds);

/* Whether a walk of one second at the mean velocity would meet a wall. */
bool zeno_meets_wall(const zeno_controller *controller);

/* Keeps a character that has just been moved on the ground, or lets it fall. */
void zeno_settle(zeno_controller *controller);

/* blocked_walk.c */

/* Walks for the whole tick, unless the cache shows that the very same walk was blocked. */
void zeno_walk_unless_blocked(zeno_controller *controller);

/* progress.c */

/* Whether a walk from `start`, which the character has just made, is one to keep. */
bool zeno_made_progress(const zeno_controller *controller, zeno_position start, float seconds, zeno_obstacle obstacle);

/* stairs.c */

/* Tries to get from `position` onto the step that `wall` belongs to. `ground` is where the character last stood, and
 * becomes where it stands now. Returns how much of the level `motion` that took, or 0 if the wall is no step. */
float zeno_climb_step(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                      zeno_vector motion, const zeno_contact *wall, bool beside_wall);

/* Whether `rim`, which the capsule touches at `position`, is more than a step above `ground`. A capsule that is a hair
 * above the floor can come down on the rim of a ledge that it only stood against. */
bool zeno_is_out_of_reach(const zeno_controller *controller, const zeno_footing *ground, zeno_position position,
                          const zeno_contact *rim);

/* For a capsule that has walked from `ground` and been set down on a steep `contact`. Moves `ground` to the foot of the
 * face if the walk had only overshot it, or else onto the face if that is part of a step. */
bool zeno_ground_from_steep_face(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                                 zeno_contact contact);

/* stride.c */

/* A stride that is cut shorter than this, in metres, has only used up the slack of the skin. */
#define ZENO_LEAST_ADVANCE 0.0005f

typedef struct zeno_stride {
    zeno_vector motion;
    zeno_vector across; /* into the obstacle on the way up, and out of it on the way down */
    uint32_t obstacle;  /* its triangle */
    float lift;
    float drop; /* how far below the line of `motion` it may end */
} zeno_stride;

typedef enum zeno_stride_result {
    ZENO_STRIDE_MADE,
    ZENO_STRIDE_MISSED,  /* it ended on nothing to stand on; a shorter one may do */
    ZENO_STRIDE_BLOCKED, /* it got nowhere; one in another direction may do */
    ZENO_STRIDE_WALLED,  /* the obstacle is as much in the way after the lift as before */
} zeno_stride_result;

/* A stride that is made ends on a `contact`, after a `share` of its motion. */
zeno_stride_result zeno_take_stride(const zeno_controller *controller, zeno_position *position,
                                    const zeno_stride *stride, zeno_contact *contact, float *share);

/* flight.c */

/* Returns whether the character landed. */
bool zeno_fly(zeno_controller *controller);

/* Moves at a level velocity, sliding along what it meets with no change of height. Returns what is left of it. */
zeno_vector zeno_drift(const zeno_controller *controller, zeno_position *position, zeno_vector velocity, float seconds);

/* pushing.c */

/* Takes the controller's solids to where their tick ends, which takes `seconds`. Those that crush the character are
 * left ignored. Returns whether any did. */
bool zeno_solids_move(zeno_controller *controller, zeno_near_solids *solids, float seconds);

/* crushing.c */

/* Lets a crushed character pass through the solids that it is in, and no others. Returns the id of one of them, which
 * is its crusher's if that is among them; or 0. */
uint32_t zeno_find_crushers(zeno_near_solids *solids, const zeno_character *character,
                            const zeno_movement_rules *rules);

/* Gets the character out of solids that it overlaps, such as one that has just appeared. With no way out it is crushed.
 */
void zeno_get_out_of_solids(zeno_controller *controller, zeno_near_solids *solids);

/* overlap.c */

/* Nearer than this is an overlap. Sweeps stay farther out, so they never set off a push. */
#define ZENO_LEAST_GAP (0.5f * ZENO_SKIN)

/* Whether anything is nearer than `gap`, which is at most ZENO_LEAST_GAP. */
bool zeno_overlaps(const zeno_capsule *capsule, zeno_position position, float gap);

/* Returns whether the capsule was clear already. */
bool zeno_push_out(const zeno_capsule *capsule, zeno_position *position);

/* Returns whether the capsule is clear, if need be after a push of at most `most_distance`. */
bool zeno_nudge_out(const zeno_capsule *capsule, zeno_position *position, float most_distance);

#endif
