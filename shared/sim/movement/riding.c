#include "sim/movement/riding.h"

#include "sim/movement/controller.h"
#include "sim/movement/pushing.h"

/* Contacts this near, in metres, may bear the capsule. */
static const float BEARING_GAP = ZENO_SKIN + 0.001f;

/* A solid's list covers this much around the capsule, beside a step up or down. */
static const float LISTED_MARGIN = 0.15f;
static const float LEAD_SECONDS = 0.25f;

static const zeno_near_solid *find_solid(const zeno_near_solids *solids, uint32_t id)
{
    for (uint32_t i = 0; i < solids->count; i++)
        if (solids->items[i].solid.id == id)
            return &solids->items[i];
    return NULL;
}

void zeno_solids_prepare(zeno_near_solids *solids, const zeno_character *character, bool have_moved,
                         zeno_block_cache *cache, const zeno_move_context *context)
{
    const zeno_capsule capsule = {.radius = context->rules.radius, .height = context->rules.height};
    solids->ignored = 0;
    for (uint32_t i = 0; i < solids->count; i++) {
        zeno_near_solid *item = &solids->items[i];
        item->placement = have_moved ? item->solid.to : item->solid.from;
        solids->ignored |= (uint32_t)(item->solid.id == character->crusher) << i;

        zeno_position local = zeno_placement_to_local(&item->placement, character->position);
        zeno_bounds needed = zeno_bounds_grown(zeno_capsule_bounds(&capsule, local), LISTED_MARGIN);
        needed.least.y -= context->rules.step_height;
        needed.most.y += context->rules.step_height;
        zeno_vector lead = zeno_placement_turn_in(&item->placement, character->velocity);
        item->triangles.spill = NULL;
        zeno_triangle_list_gather(&item->triangles, zeno_solid_mesh(&item->solid, context->collision, &item->box),
                                  i == 0 ? cache : NULL, local, needed, zeno_vector_scale(lead, LEAD_SECONDS));
    }
}

/* Of the point of the solid that is at `place` when the solid is at `placement`. */
static zeno_vector velocity_at(const zeno_solid *solid, const zeno_placement *placement, zeno_position place,
                               float seconds)
{
    zeno_position local = zeno_placement_to_local(placement, place);
    zeno_vector way =
        zeno_position_offset(zeno_placement_to_world(&solid->from, local), zeno_placement_to_world(&solid->to, local));
    return zeno_vector_no_longer_than(zeno_vector_scale(way, 1.0f / seconds), ZENO_MOST_SPEED);
}

static void leave_mount(zeno_character *character, const zeno_near_solids *solids, float seconds)
{
    const zeno_near_solid *mount = find_solid(solids, character->mount);
    character->riding = false;
    if (mount == NULL)
        return;
    zeno_vector velocity = velocity_at(&mount->solid, &mount->solid.from, character->position, seconds);
    zeno_vector carried = zeno_vector_no_longer_than(
        (zeno_vector){character->carried_x + velocity.x, 0.0f, character->carried_z + velocity.z}, ZENO_MOST_SPEED);
    character->velocity = zeno_vector_no_longer_than(zeno_vector_add(character->velocity, velocity), ZENO_MOST_SPEED);
    character->carried_x = carried.x;
    character->carried_z = carried.z;
}

float zeno_character_ride(zeno_character *character, zeno_move_cache *cache, zeno_near_solids *solids, float seconds,
                          const zeno_move_context *context)
{
    /* Whatever took it off the ground, be that a jump, a launch or a knockback, did so since the last ride. */
    if (character->riding && !character->grounded)
        leave_mount(character, solids, seconds);

    float turn_degrees = 0.0f;
    for (uint32_t i = 0; i < solids->count; i++) {
        zeno_near_solid *item = &solids->items[i];
        bool carries = character->riding && item->solid.id == character->mount;
        if (zeno_solid_moves(&item->solid) && item->solid.id != character->crusher) {
            zeno_solid_move(solids, i, character, cache, seconds, context);
            turn_degrees += carries ? (float)(item->solid.to.yaw_degrees - item->solid.from.yaw_degrees) : 0.0f;
        }
        item->placement = item->solid.to;
    }

    const zeno_near_solid *crusher = find_solid(solids, character->crusher);
    bool is_newly_crushed = crusher != NULL && (solids->ignored >> (crusher - solids->items) & 1) == 0;
    if (!is_newly_crushed && (crusher == NULL || !zeno_solid_holds(crusher, character->position, context)))
        character->crusher = 0;
    solids->ignored = character->crusher != 0 && crusher != NULL ? 1U << (crusher - solids->items) : 0;
    return turn_degrees;
}

/* A face goes before a rim. A solid goes before the map, so that a platform that lies flush in a floor carries. */
static void keep_bearing(void *state, const zeno_contact *contact)
{
    zeno_contact *best = state;
    float rank = contact->normal.y + (contact->on_face ? 0.001f : 0.0f);
    float best_rank = best->normal.y + (best->on_face ? 0.001f : 0.0f);
    if (contact->normal.y > 0.0f && (rank > best_rank || (rank == best_rank && contact->triangle > best->triangle)))
        *best = *contact;
}

/* Returns false if nothing bears the capsule. */
static bool find_bearing(const zeno_controller *controller, zeno_contact *bearing)
{
    *bearing = (zeno_contact){0};
    zeno_capsule_contacts(&controller->capsule, controller->character->position, BEARING_GAP, keep_bearing, bearing);
    return bearing->normal.y > 0.0f;
}

void zeno_character_find_mount(zeno_character *character, zeno_move_cache *cache, bool landed, float seconds,
                               const zeno_move_context *context)
{
    if (!character->grounded)
        return;
    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    zeno_controller_gather(&controller, &nearby, cache);
    zeno_contact bearing;
    if (!find_bearing(&controller, &bearing)) {
        zeno_settle(&controller);
        if (!character->grounded)
            return;
        find_bearing(&controller, &bearing);
    }

    uint32_t number = bearing.triangle >> ZENO_SOLID_SHIFT;
    const zeno_solid *mount = number != 0 ? &context->solids->items[number - 1].solid : NULL;
    character->mount = mount != NULL ? mount->id : 0;
    character->riding = mount != NULL;
    if (mount != NULL && landed) {
        zeno_vector own =
            zeno_vector_subtract(character->velocity, velocity_at(mount, &mount->to, character->position, seconds));
        character->velocity =
            zeno_vector_no_longer_than(zeno_lifted_onto(own, character->ground_normal), ZENO_MOST_SPEED);
    }
}
