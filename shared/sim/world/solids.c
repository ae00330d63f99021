#include "sim/world/solids.h"

#include "sim/collision/bounds.h"
#include "sim/collision/near_solids.h"
#include "sim/collision/precise.h"

static const float RADIANS_PER_DEGREE = 0.0174533f;

typedef struct slot_relay {
    const zeno_entities *entities;
    zeno_entity_visitor *visit;
    void *context;
} slot_relay;

static void visit_slot(void *context, uint32_t index)
{
    const slot_relay *relay = context;
    relay->visit(relay->context, &relay->entities->slots[index].state);
}

void zeno_solids_search_pool(const zeno_solid_source *source, const zeno_bounds *bounds, zeno_entity_visitor *visit,
                             void *context)
{
    const zeno_entities *entities = source->entities;
    zeno_solid_index_search(&entities->solids, bounds, visit_slot, &(slot_relay){entities, visit, context});
}

zeno_solid zeno_solid_of(const zeno_entity_state *state, const zeno_solid_source *source)
{
    zeno_solid solid = {.id = state->id, .bounds = zeno_entity_own_bounds(state, source->parts)};
    if (state->shape == ZENO_SHAPE_PART && state->part < source->parts.count)
        solid.mesh = source->parts.items[state->part].collision;
    zeno_path path = zeno_entity_path(state, source->parts);
    zeno_game_time elapsed = source->time - state->path.start;
    if (path.count == 0)
        solid.from = solid.to = zeno_placement_make(zeno_precise_of(state->position), (double)state->yaw_degrees);
    else
        zeno_path_move(path, zeno_game_seconds((double)(elapsed - source->scale), source->tick_rate),
                       zeno_game_seconds((double)elapsed, source->tick_rate), &solid.from, &solid.to);
    return solid;
}

static zeno_bounds swept_bounds(const zeno_solid *solid)
{
    bool is_turned = solid->from.yaw_degrees != 0.0 || solid->to.yaw_degrees != 0.0;
    zeno_bounds own = is_turned ? zeno_bounds_at_any_yaw(solid->bounds) : solid->bounds;
    return zeno_bounds_join(zeno_bounds_moved(own, zeno_precise_rounded(solid->from.position)),
                            zeno_bounds_moved(own, zeno_precise_rounded(solid->to.position)));
}

static float move_length(const zeno_solid *solid)
{
    float turn = RADIANS_PER_DEGREE * (float)fabs(solid->to.yaw_degrees - solid->from.yaw_degrees);
    return zeno_vector_length(zeno_position_offset(solid->from.position, solid->to.position)) +
           (turn > 0.0f ? zeno_lesser(turn, 2.0f) * zeno_bounds_at_any_yaw(solid->bounds).most.x : 0.0f);
}

/* The result is in the source's cache, or else in `room`. */
static const zeno_posed_solid *pose(const zeno_solid_source *source, const zeno_entity_state *state,
                                    zeno_posed_solid *room)
{
    if (source->poses != NULL) {
        uint32_t place = state->id % ZENO_KEPT_POSES;
        room = &source->poses->items[place];
        if (source->poses->ids[place] == state->id)
            return room;
        source->poses->ids[place] = state->id;
    }
    room->solid = zeno_solid_of(state, source);
    room->swept = swept_bounds(&room->solid);
    room->move_length = move_length(&room->solid);
    room->hash = (uint32_t)zeno_solid_hash(state) | 1;
    return room;
}

/* Each solid counts once, so that the hash stays the same from tick to tick. */
static void note(zeno_solid_reader *reader, const zeno_posed_solid *posed)
{
    for (uint32_t i = 0; i < reader->noted_count; i++)
        if (reader->noted[i] == posed->solid.id)
            return;
    if (reader->noted_count < ZENO_MOST_NOTED_SOLIDS)
        reader->noted[reader->noted_count++] = posed->solid.id;
    reader->hash += posed->hash;
}

/* Returns NULL unless the reader meets the entity within `bounds`. */
static const zeno_posed_solid *meet(zeno_solid_reader *reader, const zeno_entity_state *state,
                                    const zeno_bounds *bounds, zeno_posed_solid *room)
{
    if (reader->team < 32 && (state->open_to_teams >> reader->team & 1) != 0)
        return NULL;
    const zeno_posed_solid *posed = pose(reader->source, state, room);
    if (!zeno_bounds_meet(&posed->swept, bounds))
        return NULL;
    note(reader, posed);
    return posed;
}

typedef struct near_search {
    zeno_solid_reader *reader;
    zeno_bounds bounds;
    uint32_t first_id;
    zeno_near_solids *solids;
    float gaps[ZENO_MOST_NEAR_SOLIDS];
    float longest_move;
} near_search;

static float gap_between(const zeno_bounds *bounds, zeno_vector point)
{
    zeno_bounds joined = zeno_bounds_join(*bounds, (zeno_bounds){point, point});
    return zeno_vector_length(zeno_vector_add(zeno_vector_subtract(joined.most, bounds->most),
                                              zeno_vector_subtract(bounds->least, joined.least)));
}

/* Equal gaps go to the lower id, so that the list does not depend on the order of the search. */
static void list_if_near(void *context, const zeno_entity_state *state)
{
    near_search *search = context;
    zeno_near_solid *items = search->solids->items;
    zeno_posed_solid room;
    const zeno_posed_solid *posed = meet(search->reader, state, &search->bounds, &room);
    if (posed == NULL)
        return;
    const zeno_solid *solid = &posed->solid;
    search->longest_move = zeno_greater(search->longest_move, posed->move_length);
    zeno_vector middle = zeno_vector_scale(zeno_vector_add(search->bounds.least, search->bounds.most), 0.5f);
    float gap = solid->id == search->first_id ? -1.0f : gap_between(&posed->swept, middle);

    uint32_t place = search->solids->count;
    search->solids->count += place < ZENO_MOST_NEAR_SOLIDS;
    for (; place > 0 &&
           (search->gaps[place - 1] > gap || (search->gaps[place - 1] == gap && items[place - 1].solid.id > solid->id));
         place--) {
        if (place < ZENO_MOST_NEAR_SOLIDS) {
            items[place].solid = items[place - 1].solid;
            search->gaps[place] = search->gaps[place - 1];
        }
    }
    if (place < ZENO_MOST_NEAR_SOLIDS) {
        items[place].solid = *solid;
        search->gaps[place] = gap;
    }
}

float zeno_solids_find(zeno_solid_reader *reader, zeno_bounds bounds, uint32_t first_id, zeno_near_solids *solids)
{
    near_search search = {reader, bounds, first_id, solids, {0}, 0.0f};
    solids->count = solids->ignored = 0;
    if (reader->source != NULL)
        reader->source->search(reader->source, &bounds, list_if_near, &search);
    return search.longest_move;
}

typedef struct cast_search {
    const zeno_collision *map;
    zeno_solid_reader *reader;
    const zeno_level_cast *cast;
    zeno_bounds bounds;
    zeno_collision_hit hit;
    uint32_t entity;
} cast_search;

static bool cast_at(const zeno_collision *mesh, const zeno_level_cast *cast, zeno_position from, zeno_vector motion,
                    zeno_collision_hit *hit)
{
    return (cast->is_projectile ? zeno_collision_cast_projectile : zeno_collision_cast)(mesh, from, motion,
                                                                                        cast->radius, hit);
}

/* In the solid's frame, so that its own move cannot carry it past what is cast. */
static void cast_at_solid(void *context, const zeno_entity_state *state)
{
    cast_search *search = context;
    const zeno_level_cast *cast = search->cast;
    zeno_posed_solid room;
    const zeno_posed_solid *posed = meet(search->reader, state, &search->bounds, &room);
    if (posed == NULL)
        return;
    const zeno_solid *solid = &posed->solid;
    zeno_placement start = zeno_placement_between(&solid->from, &solid->to, 1.0 - cast->ticks_before[0]);
    zeno_placement end = zeno_placement_between(&solid->from, &solid->to, 1.0 - cast->ticks_before[1]);
    zeno_position from = zeno_placement_to_local(&start, cast->from);
    zeno_position to = zeno_placement_to_local(&end, zeno_position_moved(cast->from, cast->motion));
    zeno_box_mesh box;
    zeno_collision_hit hit;
    if (!cast_at(zeno_solid_mesh(solid, search->map, &box), cast, from, zeno_position_offset(from, to), &hit) ||
        hit.fraction > search->hit.fraction || (hit.fraction == search->hit.fraction && solid->id > search->entity))
        return;
    search->hit = hit;
    search->hit.normal = zeno_placement_turn_out(&end, hit.normal);
    search->entity = solid->id;
}

bool zeno_cast_at_level(const zeno_collision *map, zeno_solid_reader *reader, const zeno_level_cast *cast,
                        zeno_collision_hit *hit, uint32_t *entity)
{
    cast_search search = {map, reader, cast, .hit.fraction = 2.0f, .entity = ZENO_NO_ENTITY};
    cast_at(map, cast, cast->from, cast->motion, &search.hit);
    if (reader->source != NULL) {
        zeno_vector from = zeno_precise_rounded(cast->from);
        search.bounds =
            zeno_bounds_grown(zeno_bounds_swept((zeno_bounds){from, from}, cast->motion), cast->radius + 0.01f);
        reader->source->search(reader->source, &search.bounds, cast_at_solid, &search);
    }
    if (search.hit.fraction > 1.0f)
        return false;
    *hit = search.hit;
    if (entity != NULL)
        *entity = search.entity;
    return true;
}
