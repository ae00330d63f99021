#include "determinism/fairground.h"

enum {
    SPAWN_COUNT = 16
};

/* A box that goes to one pose and back. */
typedef struct ride {
    zeno_vector extent, from, to;
    float turn_degrees;
    double seconds;
} ride;

static const ride RIDES[] = {
    {{4, 0.2f, 4}, {-6, -0.1f, -6}, {-6, 3, -6}, 0, 2},       /* a lift */
    {{4, 0.2f, 4}, {-6, 0.1f, 6}, {4, 0.1f, 6}, 90, 3},       /* a ferry */
    {{6, 0.2f, 6}, {0, 0, 0}, {0, 0, 0}, 720, 7},             /* a turntable */
    {{4, 1, 4}, {6, 4, -6}, {6, 0.6f, -6}, 0, 1.5},           /* a press */
    {{0.01f, 3, 6}, {7, 1.5f, 2}, {11.9f, 1.5f, 2}, 0, 0.7},  /* a ram */
    {{5, 1, 0.1f}, {-8, 0.9f, 0}, {-8, 0.9f, 0}, -1800, 3.1}, /* a blade */
};

zeno_map *fairground_create(zeno_error *error)
{
    static const zeno_vector CORNERS[] = {{-12, 0, -12}, {12, 0, -12}, {12, 0, 12}, {-12, 0, 12},
                                          {-12, 6, -12}, {12, 6, -12}, {12, 6, 12}, {-12, 6, 12}};
    static const uint32_t INDICES[] = {0, 2, 1, 0, 3, 2, 0, 1, 5, 0, 5, 4, 1, 2, 6,
                                       1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    zeno_spawn spawns[SPAWN_COUNT] = {0};
    for (uint32_t i = 0; i < SPAWN_COUNT; i++)
        spawns[i].position = (zeno_vector){4.0f * (float)(i % 4) - 6.0f, 0.5f, 4.0f * (float)(i >> 2) - 6.0f};
    return zeno_map_create(&(zeno_triangle_mesh){CORNERS, 8, INDICES, 10}, spawns, SPAWN_COUNT, NULL, 0, error);
}

zeno_part fairground_part(zeno_simd simd)
{
    static const zeno_vector CORNERS[] = {{-2, 0, -2}, {2, 1.5f, -2}, {2, 1.5f, 2}, {-2, 0, 2}, {2, 0, -2}, {2, 0, 2}};
    static const uint32_t INDICES[] = {0, 2, 1, 0, 3, 2, 1, 2, 5, 1, 5, 4, 0, 1, 4, 3, 5, 2};
    static const zeno_keyframe PATH[] = {
        {0, {-2, 0, -8}, 0, false}, {4, {2, 0, -5}, 200, true}, {7, {-2, 0, -8}, 360, false}};
    zeno_part part = {"ramp", {CORNERS, 6, INDICES, 6}, .path = {PATH, 3, true}};
    part.collision = zeno_collision_create(&part.mesh, simd);
    return part;
}

void fairground_furnish(zeno_world *world)
{
    zeno_entity_state state = {.shape = ZENO_SHAPE_BOX, .solid = true, .predicted = true, .carrier = ZENO_NO_PLAYER};
    for (const ride *box = RIDES; box < RIDES + sizeof RIDES / sizeof *RIDES; box++) {
        state.extent = box->extent;
        state.path = (zeno_own_path){.count = 3,
                                     .repeat = true,
                                     .keyframes = {{0, box->from, 0, false},
                                                   {box->seconds, box->to, box->turn_degrees, true},
                                                   {2 * box->seconds, box->from, 0, false}}};
        zeno_entities_add(world->entities, &state, 1);
    }
    state = (zeno_entity_state){.shape = ZENO_SHAPE_PART, .solid = true, .predicted = true, .carrier = ZENO_NO_PLAYER};
    zeno_entities_add(world->entities, &state, 1);

    zeno_rules rules = world->rules;
    for (uint32_t skill = 0; skill < 3; skill += 2) {
        rules.skills[skill].radius = 3.0f;
        rules.skills[skill].duration_seconds = 1.0f;
    }
    zeno_world_set_rules(world, &rules);
}
