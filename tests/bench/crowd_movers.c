#include "bench/crowd_movers.h"

#include "sim/collision/near_solids.h"
#include "sim/world/body.h"

#include <stdlib.h>

enum {
    MOVER_COUNT = 200,
    MOVERS_IN_A_ROW = 15,
};

/* A rider who is farther than this from the middle of their deck, in metres, walks back. */
static const double RIDER_RANGE = 2.5;

typedef enum layout {
    NO_MOVERS,
    OVERHEAD, /* lifts all over the map, out of everybody's reach */
    LIFTS,
    TURNTABLES,
} layout;

typedef struct body_crowd {
    layout kind;
    zeno_collision *collision;
    zeno_move_context context;
    zeno_solid_source source;
    zeno_pose_cache poses;
    zeno_entities entities;
    zeno_body bodies[CROWD_SIZE];
    zeno_move_cache *caches;
    zeno_solid_cache solid_caches[CROWD_SIZE];
} body_crowd;

static zeno_vector home_of(uint32_t mover)
{
    uint32_t row = mover / MOVERS_IN_A_ROW;
    return (zeno_vector){9.0f + 17.0f * (float)(mover % MOVERS_IN_A_ROW), 3.0f, 9.0f + 18.0f * (float)row};
}

static void add_mover(body_crowd *crowd, uint32_t index)
{
    zeno_vector low = zeno_vector_add(home_of(index), (zeno_vector){.y = crowd->kind == OVERHEAD ? 5.0f : 0.0f});
    zeno_vector high = zeno_vector_add(low, (zeno_vector){.y = crowd->kind == TURNTABLES ? 0.0f : 4.0f});
    float half_turn = crowd->kind == TURNTABLES ? 180.0f : 0.0f;
    double seconds = 4.0 + 0.01 * index;
    zeno_entity_state state = {
        .shape = ZENO_SHAPE_BOX,
        .solid = true,
        .extent = {8.0f, 0.2f, 8.0f},
        .path = {0,
                 3,
                 true,
                 {{0, low, 0, false}, {seconds, high, half_turn, false}, {2 * seconds, low, 2 * half_turn, false}}}};
    zeno_entities_add(&crowd->entities, &state, 0);
}

static void destroy(void *state)
{
    body_crowd *crowd = state;
    zeno_collision_destroy(crowd->collision);
    zeno_move_caches_destroy(crowd->caches);
    free(crowd);
}

static void *create(const crowd_map *map, layout kind)
{
    zeno_triangle_mesh mesh = {(const zeno_vector *)map->coordinates, map->vertex_count, map->indices,
                               map->triangle_count};
    body_crowd *crowd = calloc(1, sizeof *crowd);
    if (crowd == NULL)
        return NULL;
    crowd->collision = zeno_collision_create(&mesh, ZENO_SIMD_BEST);
    crowd->caches = zeno_move_caches_create(CROWD_SIZE);
    if (crowd->collision == NULL || crowd->caches == NULL) {
        destroy(crowd);
        return NULL;
    }
    crowd->kind = kind;
    crowd->context = zeno_move_context_make(crowd->collision, &CROWD_RULES, CROWD_TICK_RATE);
    crowd->source = (zeno_solid_source){.search = zeno_solids_search_pool,
                                        .entities = &crowd->entities,
                                        .tick_rate = CROWD_TICK_RATE,
                                        .scale = ZENO_FULL_SPEED};
    for (uint32_t i = 0; kind != NO_MOVERS && i < MOVER_COUNT; i++)
        add_mover(crowd, i);
    return crowd;
}

static void *create_alone(const crowd_map *map)
{
    return create(map, NO_MOVERS);
}

static void *create_overhead(const crowd_map *map)
{
    return create(map, OVERHEAD);
}

static void *create_lifts(const crowd_map *map)
{
    return create(map, LIFTS);
}

static void *create_turntables(const crowd_map *map)
{
    return create(map, TURNTABLES);
}

static void place(void *state, uint32_t index, const crowd_member *member)
{
    body_crowd *crowd = state;
    zeno_vector feet = crowd->kind < LIFTS ? (zeno_vector){member->x, member->y, member->z}
                                           : zeno_vector_add(home_of(index % MOVER_COUNT), (zeno_vector){.y = 0.5f});
    zeno_command respawn = {ZENO_COMMAND_RESPAWN, .position = zeno_position_moved((zeno_position){0}, feet)};
    zeno_body_apply(&crowd->bodies[index], NULL, &respawn, &crowd->context);
}

static void keep_on_deck(const zeno_character *character, uint32_t index, crowd_member *member)
{
    zeno_position home = zeno_position_moved((zeno_position){0}, home_of(index % MOVER_COUNT));
    zeno_vector back = zeno_vector_horizontal(zeno_position_offset(character->position, home));
    if ((double)zeno_vector_dot(back, back) > RIDER_RANGE * RIDER_RANGE) {
        back = zeno_vector_direction(back, back);
        member->heading_x = back.x;
        member->heading_z = back.z;
    }
}

static void step(void *state, uint32_t index, crowd_member *member)
{
    body_crowd *crowd = state;
    const zeno_character *character = &crowd->bodies[index].character;
    if (index == 0) {
        crowd->source.time += ZENO_FULL_SPEED;
        zeno_solid_source_share_poses(&crowd->source, &crowd->poses);
    }
    if (crowd->kind >= LIFTS)
        keep_on_deck(character, index, member);
    zeno_body_input input = {.move = {.x = member->heading_x, .z = member->heading_z, .jump = member->jump},
                             .scale = ZENO_FULL_SPEED,
                             .solids = crowd->kind != NO_MOVERS ? &crowd->source : NULL,
                             .solid_cache = &crowd->solid_caches[index]};
    zeno_body_step(&crowd->bodies[index], &crowd->caches[index], &input, &crowd->context);
    member->x = (float)character->position.x;
    member->y = (float)character->position.y;
    member->z = (float)character->position.z;
    member->grounded = character->grounded;
    member->riding = character->riding;
}

const crowd_engine BODY_CROWD = {"Walkers", create_alone, place, step, destroy};
const crowd_engine BYSTANDER_CROWD = {"Walkers under movers", create_overhead, place, step, destroy};
const crowd_engine LIFT_CROWD = {"Riders of lifts", create_lifts, place, step, destroy};
const crowd_engine TURNTABLE_CROWD = {"Riders of turntables", create_turntables, place, step, destroy};
