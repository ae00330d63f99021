#include "bench/crowd_movers.h"
#include "sim/movement/character.h"

#include <stdlib.h>

typedef struct zeno_crowd {
    zeno_collision *collision;
    zeno_move_context context;
    zeno_character characters[CROWD_SIZE];
    zeno_move_cache *caches;
} zeno_crowd;

const zeno_movement_rules CROWD_RULES = {
    .speed = CROWD_SPEED,
    .jump_speed = CROWD_JUMP_SPEED,
    .jump_cooldown_seconds = 0.6f,
    .max_jumps = 1,
    .max_slope_degrees = CROWD_MAX_SLOPE_DEGREES,
    .gravity = CROWD_GRAVITY,
    .radius = CROWD_RADIUS,
    .height = CROWD_HEIGHT,
    .step_height = CROWD_STEP_HEIGHT,
    .ground_threshold = 0.01f,
};

static void destroy(void *state)
{
    zeno_crowd *crowd = state;
    zeno_collision_destroy(crowd->collision);
    zeno_move_caches_destroy(crowd->caches);
    free(crowd);
}

static void *create(const crowd_map *map, zeno_simd simd)
{
    zeno_triangle_mesh mesh = {(const zeno_vector *)map->coordinates, map->vertex_count, map->indices,
                               map->triangle_count};
    zeno_crowd *crowd = calloc(1, sizeof *crowd);
    if (crowd == NULL)
        return NULL;
    crowd->collision = zeno_collision_create(&mesh, simd);
    crowd->caches = zeno_move_caches_create(CROWD_SIZE);
    if (crowd->collision == NULL || crowd->caches == NULL) {
        destroy(crowd);
        return NULL;
    }
    crowd->context = zeno_move_context_make(crowd->collision, &CROWD_RULES, CROWD_TICK_RATE);
    return crowd;
}

static void *create_fastest(const crowd_map *map)
{
    return create(map, ZENO_SIMD_BEST);
}

static void *create_portable(const crowd_map *map)
{
    return create(map, ZENO_SIMD_PORTABLE);
}

static void place(void *state, uint32_t index, const crowd_member *member)
{
    zeno_crowd *crowd = state;
    zeno_position position = {(double)member->x, (double)member->y, (double)member->z};
    zeno_character_teleport(&crowd->characters[index], position, (zeno_vector){0}, &crowd->context);
}

static void step(void *state, uint32_t index, crowd_member *member)
{
    zeno_crowd *crowd = state;
    zeno_character *character = &crowd->characters[index];
    zeno_move_input input = {.x = member->heading_x, .z = member->heading_z, .jump = member->jump};
    zeno_character_step(character, &crowd->caches[index], &input, ZENO_FULL_SPEED, 1.0f, &crowd->context);
    member->x = (float)character->position.x;
    member->y = (float)character->position.y;
    member->z = (float)character->position.z;
    member->grounded = character->grounded;
}

const crowd_engine FASTEST_CROWD = {"Zeno, fastest", create_fastest, place, step, destroy};
const crowd_engine PORTABLE_CROWD = {"Zeno, portable", create_portable, place, step, destroy};
