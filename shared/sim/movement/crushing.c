/* A character that is inside a solid. The map never gives way, so where there is no room the solid does. */
#include "sim/movement/controller.h"

static bool is_within(const zeno_near_solid *item, zeno_position position, const zeno_movement_rules *rules, float gap)
{
    const zeno_capsule capsule = {&item->triangles, rules->radius, rules->height, NULL};
    return zeno_overlaps(&capsule, zeno_placement_to_local(&item->placement, position), gap);
}

/* Meshes have no interior, so this asks whether the solid lies on all six sides. */
static bool encloses(const zeno_near_solid *item, zeno_position position, const zeno_movement_rules *rules)
{
    static const zeno_vector AXES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    zeno_position middle = zeno_placement_to_local(&item->placement, position);
    middle.y += 0.5 * (double)rules->height;
    float reach = zeno_vector_length(zeno_vector_subtract(item->solid.bounds.most, item->solid.bounds.least));
    zeno_collision_hit hit;
    for (size_t i = 0; i < sizeof AXES / sizeof *AXES; i++)
        if (!zeno_collision_cast(item->triangles.collision, middle, zeno_vector_scale(AXES[i], reach), 0.0f, &hit))
            return false;
    return true;
}

uint32_t zeno_find_crushers(zeno_near_solids *solids, const zeno_character *character, const zeno_movement_rules *rules)
{
    uint32_t crusher = 0;
    solids->ignored = 0;
    for (uint32_t i = 0; character->crusher != 0 && i < solids->count; i++) {
        const zeno_near_solid *item = &solids->items[i];
        bool is_crusher = item->solid.id == character->crusher;
        if (is_within(item, character->position, rules, is_crusher ? ZENO_LEAST_GAP : 0.0f) ||
            (is_crusher && encloses(item, character->position, rules))) {
            solids->ignored |= 1U << i;
            crusher = crusher == 0 || is_crusher ? item->solid.id : crusher;
        }
    }
    return crusher;
}

/* A slimmer capsule is swept, since the character may touch a floor or a wall all the way. */
static bool has_way(zeno_capsule capsule, zeno_position from, zeno_position to)
{
    zeno_vector motion = zeno_position_offset(from, to);
    float margin = 0.1f * capsule.radius;
    capsule.radius -= margin;
    capsule.height -= 2.0f * margin;
    from.y += (double)margin;
    return !zeno_capsule_sweep(&capsule, &from, motion).blocked;
}

void zeno_get_out_of_solids(zeno_controller *controller, zeno_near_solids *solids)
{
    zeno_character *character = controller->character;
    uint32_t overlapped = 0;
    for (uint32_t i = 0; i < solids->count; i++)
        overlapped |= (uint32_t)is_within(&solids->items[i], character->position, &controller->context->rules, 0.0f)
                      << i;
    overlapped &= ~solids->ignored;

    zeno_position freed = character->position;
    zeno_push_out(&controller->capsule, &freed);
    bool is_free = !zeno_overlaps(&controller->capsule, freed, 0.0f);
    solids->ignored |= overlapped;
    if (is_free && has_way(controller->capsule, character->position, freed)) {
        solids->ignored &= ~overlapped;
        zeno_report_move(controller->context, character->position, freed);
        character->position = freed;
    } else if (overlapped != 0) {
        character->crusher = solids->items[zeno_lowest_lane(overlapped)].solid.id;
    }
}
