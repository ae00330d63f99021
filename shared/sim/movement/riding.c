#include "sim/movement/riding.h"

#include "sim/movement/controller.h"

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
                         zeno_solid_cache *cache, const zeno_move_context *context)
{
    const zeno_capsule capsule = {.radius = context->rules.radius, .height = context->rules.height};
    solids->has_survey = false;
    for (uint32_t i = 0; i < solids->count; i++) {
        zeno_near_solid *item = &solids->items[i];
        item->placement = have_moved ? item->solid.to : item->solid.from;

        zeno_position local = zeno_placement_to_local(&item->placement, character->position);
        zeno_bounds needed = zeno_bounds_grown(zeno_capsule_bounds(&capsule, local), LISTED_MARGIN);
        needed.least.y -= context->rules.step_height;
        needed.most.y += context->rules.step_height;
        zeno_vector lead = zeno_placement_turn_in(&item->placement, character->velocity);
        item->triangles.spill = NULL;
        bool is_cached = i == 0 && cache != NULL;
        const zeno_collision *mesh = is_cached ? zeno_solid_kept_mesh(&item->solid, context->collision, &cache->box)
                                               : zeno_solid_mesh(&item->solid, context->collision, &item->box);
        zeno_triangle_list_gather(&item->triangles, mesh, is_cached ? &cache->triangles : NULL, local, needed,
                                  zeno_vector_scale(lead, LEAD_SECONDS));
    }
    zeno_find_crushers(solids, character, &context->rules);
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

typedef struct survey {
    zeno_contact bearing; /* its normal is 0 if nothing bears the capsule */
    float least_gap;
} survey;

/* A face goes before a rim. A solid goes before the map, so that a platform that lies flush in a floor carries. */
static void note_contact(void *state, const zeno_contact *contact)
{
    survey *found = state;
    zeno_contact *best = &found->bearing;
    float rank = contact->normal.y + (contact->on_face ? 0.001f : 0.0f);
    float best_rank = best->normal.y + (best->on_face ? 0.001f : 0.0f);
    if (contact->normal.y > 0.0f && (rank > best_rank || (rank == best_rank && contact->triangle > best->triangle)))
        *best = *contact;
    found->least_gap = zeno_lesser(found->least_gap, contact->gap);
}

static survey survey_contacts(const zeno_controller *controller)
{
    survey found = {.least_gap = BEARING_GAP};
    zeno_capsule_contacts(&controller->capsule, controller->character->position, BEARING_GAP, note_contact, &found);
    return found;
}

/* One query here saves the controller its search for overlaps, and an idle rider every other query. */
static void look_around(zeno_controller *controller, zeno_near_solids *solids)
{
    survey found = survey_contacts(controller);
    if (found.least_gap < ZENO_LEAST_GAP) {
        zeno_get_out_of_solids(controller, solids);
        return;
    }
    solids->has_survey = true;
    solids->survey =
        (zeno_solid_survey){controller->character->position, controller->capsule.radius, controller->capsule.height,
                            found.bearing.normal.y > 0.0f, found.bearing.triangle};
}

float zeno_character_ride(zeno_character *character, zeno_move_cache *cache, zeno_near_solids *solids, float seconds,
                          const zeno_move_context *context)
{
    /* Whatever took it off the ground, be that a jump, a launch or a knockback, did so since the last ride. */
    if (character->riding && !character->grounded)
        leave_mount(character, solids, seconds);

    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    controller.in_control = true;
    controller.dt_seconds = seconds;
    controller.mean_velocity = character->velocity;
    const zeno_near_solid *mount = character->riding ? find_solid(solids, character->mount) : NULL;
    if (mount != NULL)
        controller.mean_velocity = zeno_vector_add(
            character->velocity, velocity_at(&mount->solid, &mount->solid.from, character->position, seconds));
    zeno_controller_gather(&controller, &nearby, cache);
    controller.dt_seconds = 1.0f;

    /* A fast solid may have gone right past one whom it crushed, and the tick must still tell of that. */
    bool is_newly_crushed = zeno_solids_move(&controller, solids, seconds);
    uint32_t crusher = zeno_find_crushers(solids, character, &context->rules);
    character->crusher = crusher == 0 && is_newly_crushed ? character->crusher : crusher;
    look_around(&controller, solids);
    return mount != NULL ? (float)(mount->solid.to.yaw_degrees - mount->solid.from.yaw_degrees) : 0.0f;
}

/* Gives the triangle that bears a grounded character. Returns false, and lets it fall, if none does. */
static bool find_bearing(zeno_character *character, zeno_move_cache *cache, const zeno_move_context *context,
                         uint32_t *triangle)
{
    const zeno_near_solids *solids = context->solids;
    if (zeno_solids_were_surveyed(solids, character->position, context->rules.radius, context->rules.height) &&
        solids->survey.is_borne) {
        *triangle = solids->survey.bearing;
        return true;
    }
    zeno_nearby nearby;
    zeno_controller controller = zeno_controller_of(character, &nearby, context);
    zeno_controller_gather(&controller, &nearby, cache);
    survey found = survey_contacts(&controller);
    if (found.bearing.normal.y <= 0.0f) {
        zeno_settle(&controller);
        found = survey_contacts(&controller);
    }
    *triangle = found.bearing.triangle;
    return character->grounded;
}

void zeno_character_find_mount(zeno_character *character, zeno_move_cache *cache, bool landed, float seconds,
                               const zeno_move_context *context)
{
    uint32_t triangle;
    if (!character->grounded || !find_bearing(character, cache, context, &triangle))
        return;

    uint32_t number = triangle >> ZENO_SOLID_SHIFT;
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
