/* In a solid's frame the solid stands still and the character moves. So one sweep there finds what the solid's move
 * does to the character, at any speed, and a second sweep in the world finds whether the character has room for it. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

enum {
    MOST_SHOVES = 24
};

/* A turn is made in parts of at most this many degrees, each of which is taken for straight. */
static const double MOST_TURN_DEGREES = 5.0;

/* In metres. A push that falls short by less than the first is done, and by more than the second it crushes. */
static const float SHORTFALL_OF_A_PUSH = 0.0002f;
static const float SHORTFALL_OF_A_CRUSH = ZENO_SKIN;

/* Of a wedge of 15 degrees: the square of its cotangent, rounded up. */
static const float MOST_SQUEEZE = 14.0f;

typedef struct push {
    zeno_controller *controller; /* whose capsule meets the map, and the solids that have already moved */
    zeno_capsule in_frame;       /* meets the solid alone, in its frame */
    zeno_near_solid *item;
    zeno_vector normal; /* of the solid where it last met the character, in the world's axes */
} push;

/* Returns whether anything was in the way, and then the last contact. `context` is NULL for a move in a solid's frame.
 */
static bool slide(const zeno_capsule *capsule, const zeno_move_context *context, zeno_position *position,
                  zeno_position target, zeno_contact *contact)
{
    zeno_vector motion = zeno_position_offset(*position, target);
    zeno_planes planes;
    planes.count = 0;
    for (float left = 1.0f; planes.count < ZENO_MOST_PLANES;) {
        zeno_position from = *position;
        zeno_sweep sweep =
            zeno_capsule_sweep(capsule, position, zeno_vector_scale(zeno_planes_clip(&planes, motion), left));
        if (!sweep.blocked && planes.count == 0)
            *position = target;
        if (context != NULL)
            zeno_report_move(context, from, *position);
        if (!sweep.blocked)
            break;
        left *= 1.0f - sweep.fraction;
        *contact = sweep.contact;
        planes.normals[planes.count++] = sweep.contact.normal;
    }
    return planes.count > 0;
}

/* One who is pushed along the ground goes up its steps and slopes. Returns whether they got to the target. */
static bool shove(push *state, zeno_position target)
{
    zeno_controller *controller = state->controller;
    zeno_character *character = controller->character;
    zeno_position slid = character->position;
    zeno_contact contact;
    bool is_blocked = slide(&controller->capsule, controller->context, &slid, target, &contact);
    if (is_blocked && character->grounded && character->mount != state->item->solid.id &&
        zeno_is_walkable(controller->context, character->ground_normal)) {
        zeno_character walker = *character;
        zeno_vector way = zeno_position_offset(character->position, target);
        controller->character = &walker;
        controller->mean_velocity = zeno_lifted_onto(way, character->ground_normal);
        zeno_walk(controller, 1.0f);
        controller->character = character;
        way = zeno_vector_horizontal(way);
        if (walker.grounded && zeno_vector_dot(zeno_position_offset(slid, walker.position), way) > 0.0f) {
            zeno_stand_on(character, &(zeno_footing){walker.position, walker.ground_normal, walker.rim_drop});
            return false;
        }
    }
    character->position = slid;
    return !is_blocked;
}

/* In a wedge each shove makes good only a share of what is lacking, so this goes on as the last one went, for the rest.
 */
static void squeeze_out(push *state, zeno_position from, zeno_position target)
{
    zeno_position position = state->controller->character->position;
    zeno_vector way = zeno_position_offset(from, position);
    float gained = zeno_vector_dot(way, state->normal);
    float lacking = zeno_vector_dot(zeno_position_offset(position, target), state->normal);
    if (lacking > 0.0f && lacking < MOST_SQUEEZE * gained)
        shove(state, zeno_position_moved(position, zeno_vector_scale(way, lacking / gained)));
}

/* `held` is where the character was in the solid's frame before the solid moved. Returns false if it is crushed. */
static bool make_way(push *state, zeno_position held)
{
    const zeno_placement *placement = &state->item->placement;
    const zeno_position *position = &state->controller->character->position;
    float shortfall = 0.0f;
    for (int shoves = 0; shoves < MOST_SHOVES; shoves++) {
        zeno_contact contact = {0};
        if (!slide(&state->in_frame, NULL, &held, zeno_placement_to_local(placement, *position), &contact))
            return true;
        state->normal = zeno_placement_turn_out(placement, contact.normal);
        /* Pushes that each fall a little short would otherwise use up the skin. */
        float lack = zeno_lesser(ZENO_SKIN - contact.gap, ZENO_SKIN);
        if (lack > SHORTFALL_OF_A_PUSH)
            held = zeno_position_moved(held, zeno_vector_scale(contact.normal, lack));
        zeno_position target = zeno_placement_to_world(placement, held);
        zeno_position from = *position;
        if (shove(state, target))
            return true;
        shortfall = zeno_vector_length(zeno_position_offset(*position, target));
        if (shortfall < SHORTFALL_OF_A_PUSH)
            break;
        if (shoves > 0 && shoves + 1 < MOST_SHOVES)
            squeeze_out(state, from, target);
    }
    /* A slow press falls short by very little on each tick, but that adds up. */
    return shortfall <= SHORTFALL_OF_A_CRUSH &&
           !zeno_overlaps(&state->in_frame, zeno_placement_to_local(placement, *position), 0.0f);
}

static void turn_rider(zeno_character *character, const zeno_placement *from, const zeno_placement *to)
{
    if (from->yaw_degrees == to->yaw_degrees)
        return;
    character->velocity = zeno_placement_turn_out(to, zeno_placement_turn_in(from, character->velocity));
    character->ground_normal = zeno_placement_turn_out(to, zeno_placement_turn_in(from, character->ground_normal));
}

/* The last resort of one who is pinched, as under an edge that grazes their head: to go along with the solid. */
static bool drag(push *state, zeno_character unpushed, zeno_position held)
{
    zeno_controller *controller = state->controller;
    const zeno_placement *placement = &state->item->placement;
    zeno_capsule_sweep(&state->in_frame, &held,
                       zeno_position_offset(held, zeno_placement_to_local(placement, unpushed.position)));
    zeno_contact contact;
    if (slide(&controller->capsule, controller->context, &unpushed.position, zeno_placement_to_world(placement, held),
              &contact))
        return false;
    *controller->character = unpushed;
    return true;
}

/* The character was at `start` before any solid made this part of its move. Returns false if it is crushed. */
static bool move_to(push *state, zeno_position start, zeno_placement next)
{
    zeno_character *character = state->controller->character;
    zeno_placement before = state->item->placement;
    zeno_position held = zeno_placement_to_local(&before, start);
    state->item->placement = next;
    if (character->riding && character->mount == state->item->solid.id) {
        turn_rider(character, &before, &next);
        if (shove(state, zeno_placement_to_world(&next, held)))
            return true;
    }
    zeno_character unpushed = *character;
    return make_way(state, held) || drag(state, unpushed, held);
}

/* A floor that catches up with one who is still rising would otherwise keep them a hair above it. */
static void catch_up(const push *state, zeno_position start, float seconds)
{
    zeno_character *character = state->controller->character;
    if (!character->grounded && zeno_is_walkable(state->controller->context, state->normal) &&
        character->velocity.y * seconds < (float)(character->position.y - start.y))
        character->velocity.y = zeno_lesser(character->velocity.y, 0.0f);
}

/* A solid is no obstacle until it has moved, so two that move together do not crush what is between them. Returns the
 * bits of those that crushed the character. */
static uint32_t move_all(zeno_controller *controller, zeno_near_solids *solids, uint32_t moving, double fraction,
                         float seconds)
{
    zeno_position start = controller->character->position;
    uint32_t crushers = 0;
    solids->ignored |= moving;
    for (; moving != 0; moving &= moving - 1) {
        uint32_t index = zeno_lowest_lane(moving);
        zeno_near_solid *item = &solids->items[index];
        push state = {controller,
                      {&item->triangles, controller->capsule.radius, controller->capsule.height, NULL},
                      item,
                      {0, 0, 0}};
        if (move_to(&state, start, zeno_placement_between(&item->solid.from, &item->solid.to, fraction))) {
            solids->ignored &= ~(1U << index);
            catch_up(&state, start, seconds);
        } else {
            controller->character->crusher = item->solid.id;
            crushers |= 1U << index;
        }
    }
    return crushers;
}

bool zeno_solids_move(zeno_controller *controller, zeno_near_solids *solids, float seconds)
{
    uint32_t moving = 0;
    uint32_t parts = 0;
    for (uint32_t i = 0; i < solids->count; i++) {
        const zeno_solid *solid = &solids->items[i].solid;
        if ((solids->ignored >> i & 1) != 0 || !zeno_solid_moves(solid))
            continue;
        uint32_t own_parts = 1 + (uint32_t)(fabs(solid->to.yaw_degrees - solid->from.yaw_degrees) / MOST_TURN_DEGREES);
        parts = own_parts > parts ? own_parts : parts;
        moving |= 1U << i;
    }
    zeno_position start = controller->character->position;
    uint32_t crushers = 0;
    for (uint32_t part = 1; part <= parts; part++)
        crushers |= move_all(controller, solids, moving & ~crushers, (double)part / parts, seconds / (float)parts);
    for (uint32_t i = 0; i < solids->count; i++)
        solids->items[i].placement = solids->items[i].solid.to;
    if (!controller->character->grounded)
        solids->push = zeno_position_offset(start, controller->character->position);
    return crushers != 0;
}
