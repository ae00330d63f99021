#include "sim/world/queries.h"

#include "sim/angle.h"
#include "sim/world/internal.h"
#include "sim/world/shapes.h"

/* A centre that lies on a surface, as that of an explosion does, is not hidden by it. */
static const float SURFACE_METRES = 0.01f;

typedef struct search {
    const zeno_world *world;
    const zeno_world_query *query;
    zeno_position motion;
    double fraction; /* of the motion, to the best contact so far */
    zeno_world_contact contact;
    zeno_world_contact_visitor *visit;
    void *context;
} search;

static zeno_position difference(zeno_position to, zeno_position from)
{
    return (zeno_position){to.x - from.x, to.y - from.y, to.z - from.z};
}

static zeno_position centre_of(const zeno_entity_state *state)
{
    return zeno_position_moved((zeno_position){0}, state->position);
}

static bool cast_at_level(const zeno_world *world, zeno_level_cast cast, zeno_collision_hit *hit, uint32_t *entity)
{
    zeno_solid_source source;
    zeno_solid_reader solids;
    zeno_solid_reader_open(&solids, zeno_world_solids(world, &source), ZENO_NO_TEAM);
    return zeno_cast_at_level(world->move_context.collision, &solids, &cast, hit, entity);
}

static bool is_hidden(const search *state, zeno_position from, zeno_position to)
{
    zeno_vector way = zeno_position_offset(from, to);
    zeno_vector start = zeno_vector_no_longer_than(way, SURFACE_METRES);
    zeno_level_cast ray = {.from = zeno_position_moved(from, start), .motion = zeno_vector_subtract(way, start)};
    zeno_collision_hit hit;
    return state->query->map && cast_at_level(state->world, ray, &hit, NULL);
}

static zeno_position nearest_on_axis(zeno_capsule_shape capsule, zeno_position point)
{
    double lowest = capsule.feet.y + (double)capsule.radius;
    double highest = capsule.feet.y + (double)(capsule.height - capsule.radius);
    return (zeno_position){capsule.feet.x, fmin(fmax(point.y, lowest), highest), capsule.feet.z};
}

static zeno_vector direction_between(zeno_position from, zeno_position to)
{
    return zeno_vector_direction(zeno_position_offset(from, to), (zeno_vector){0.0f, 1.0f, 0.0f});
}

static void for_each_player(search *state, void (*test)(search *state, zeno_player_id id, zeno_capsule_shape capsule))
{
    const zeno_world *world = state->world;
    const zeno_world_query *query = state->query;
    uint32_t rewind = zeno_world_allowed_rewind(world, query->rewind);
    zeno_past past = zeno_world_past(world);
    for (uint32_t i = 0; query->players && i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        const zeno_body *body = &world->players[id].body;
        if (body->alive && id != query->ignored_player && (body->team == 0 || body->team != query->ignored_team))
            test(state, id, zeno_past_capsule(&past, id, 0.0, rewind));
    }
}

/* Equal contacts go to the lower id, and to a player before an entity. */
static void sweep_player(search *state, zeno_player_id id, zeno_capsule_shape capsule)
{
    const zeno_world_query *query = state->query;
    zeno_position start = difference(query->from, capsule.feet);
    start.y -= (double)capsule.radius;
    double fraction = zeno_enter_capsule(start, state->motion, (double)(capsule.radius + query->radius),
                                         (double)(capsule.height - 2.0f * capsule.radius));
    if (fraction > 1.0 || fraction >= state->fraction)
        return;
    zeno_position stop = zeno_position_between(query->from, query->to, fraction);
    zeno_position axis = nearest_on_axis(capsule, stop);
    if (query->radius > 0.0f && is_hidden(state, stop, axis))
        return;
    state->fraction = fraction;
    state->contact = (zeno_world_contact){id, ZENO_NO_ENTITY, .normal = direction_between(axis, stop)};
}

static void sweep_entity(void *context, const zeno_entity_state *entity)
{
    search *state = context;
    const zeno_world_query *query = state->query;
    zeno_position start = difference(query->from, centre_of(entity));
    zeno_position normal;
    double fraction;
    if (entity->shape == ZENO_SHAPE_BOX) {
        fraction = zeno_enter_box(zeno_turned_by_yaw(start, -entity->yaw_degrees),
                                  zeno_turned_by_yaw(state->motion, -entity->yaw_degrees),
                                  zeno_vector_scale(entity->extent, 0.5f), query->radius, &normal);
        normal = zeno_turned_by_yaw(normal, entity->yaw_degrees);
    } else {
        fraction = zeno_enter_sphere(start, state->motion, (double)(0.5f * entity->extent.x + query->radius));
        normal = difference(zeno_position_between(query->from, query->to, fraction), centre_of(entity));
    }
    if (fraction > 1.0 || fraction > state->fraction ||
        (fraction == state->fraction && entity->id > state->contact.entity))
        return;
    state->fraction = fraction;
    state->contact =
        (zeno_world_contact){ZENO_NO_PLAYER, entity->id, .normal = direction_between((zeno_position){0}, normal)};
}

bool zeno_world_sweep(const zeno_world *world, const zeno_world_query *query, zeno_world_contact *contact)
{
    search state = {world, query, difference(query->to, query->from), ZENO_NO_TOUCH, .contact.player = ZENO_NO_PLAYER};
    zeno_vector motion = zeno_position_offset(query->from, query->to);
    double length = (double)zeno_vector_length(motion);
    zeno_collision_hit hit;
    zeno_level_cast cast = {.from = query->from, .motion = motion, .radius = query->radius};
    if (query->map && cast_at_level(world, cast, &hit, &state.contact.entity)) {
        state.fraction = (double)hit.fraction;
        state.contact.normal = hit.normal;
    }
    for_each_player(&state, sweep_player);
    if (query->entities)
        zeno_entities_search(world->entities, zeno_position_between(query->from, query->to, 0.5),
                             0.5 * length + (double)query->radius, sweep_entity, &state);
    if (state.fraction > 1.0)
        return false;
    *contact = state.contact;
    contact->position = zeno_position_between(query->from, query->to, state.fraction);
    contact->distance = length * state.fraction;
    return true;
}

static void report_overlap(const search *state, zeno_world_contact contact)
{
    contact.normal = direction_between(contact.position, state->query->from);
    contact.distance = fmax(contact.distance, 0.0);
    state->visit(state->context, &contact);
}

/* A player is in the open if the centre of either end of their capsule is, or its middle. */
static void overlap_player(search *state, zeno_player_id id, zeno_capsule_shape capsule)
{
    zeno_position from = state->query->from;
    float gap = zeno_vector_length(zeno_position_offset(from, nearest_on_axis(capsule, from))) - capsule.radius;
    zeno_position middle = zeno_position_moved(capsule.feet, (zeno_vector){.y = 0.5f * capsule.height});
    zeno_vector half_axis = {.y = 0.5f * capsule.height - capsule.radius};
    if (gap <= state->query->radius &&
        !(is_hidden(state, from, middle) && is_hidden(state, from, zeno_position_moved(middle, half_axis)) &&
          is_hidden(state, from, zeno_position_moved(middle, zeno_vector_scale(half_axis, -1.0f)))))
        report_overlap(state, (zeno_world_contact){id, ZENO_NO_ENTITY, middle, .distance = (double)gap});
}

static void overlap_entity(void *context, const zeno_entity_state *entity)
{
    const search *state = context;
    double gap = zeno_entity_gap(entity, (zeno_capsule_shape){.feet = state->query->from});
    if (gap <= (double)state->query->radius && (gap <= 0.0 || !is_hidden(state, state->query->from, centre_of(entity))))
        report_overlap(state, (zeno_world_contact){ZENO_NO_PLAYER, entity->id, centre_of(entity), .distance = gap});
}

void zeno_world_overlap(const zeno_world *world, const zeno_world_query *query, zeno_world_contact_visitor *visit,
                        void *context)
{
    search state = {world, query, .visit = visit, .context = context};
    for_each_player(&state, overlap_player);
    if (query->entities)
        zeno_entities_search(world->entities, query->from, (double)query->radius, overlap_entity, &state);
}
