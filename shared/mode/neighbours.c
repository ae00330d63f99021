#include "mode/neighbours.h"

#include <stdlib.h>
#include <string.h>

static const double CELL_METRES = 8.0;

typedef struct search {
    zeno_position center;
    double radius;
    const bool *skipped; /* by id; may be NULL */
    zeno_game_neighbour *found;
    size_t count;
    size_t capacity;
} search;

bool zeno_neighbours_init(zeno_neighbours *neighbours, const zeno_world *world)
{
    *neighbours = (zeno_neighbours){
        .world = world,
        .standing = zeno_grid_create(world->player_capacity),
        .arriving = zeno_grid_create(world->player_capacity),
        .is_arriving = calloc(world->player_capacity + 1, sizeof(bool)),
    };
    return neighbours->standing != NULL && neighbours->arriving != NULL && neighbours->is_arriving != NULL;
}

void zeno_neighbours_release(zeno_neighbours *neighbours)
{
    zeno_grid_destroy(neighbours->standing);
    zeno_grid_destroy(neighbours->arriving);
    free(neighbours->is_arriving);
}

void zeno_neighbours_forget(zeno_neighbours *neighbours)
{
    neighbours->is_filled = false;
}

static void fill(zeno_neighbours *neighbours)
{
    if (neighbours->is_filled)
        return;
    const zeno_world *world = neighbours->world;
    zeno_grid_clear(neighbours->standing, CELL_METRES);
    zeno_grid_clear(neighbours->arriving, CELL_METRES);
    memset(neighbours->is_arriving, 0, world->player_capacity * sizeof(bool));
    for (uint32_t index = 0; index < world->present_count; index++) {
        const zeno_body *body = &world->players[world->present[index]].body;
        if (body->alive)
            zeno_grid_add(neighbours->standing, world->present[index], (zeno_cube){body->character.position, 0.0});
    }
    neighbours->is_filled = true;
}

void zeno_neighbours_expect(zeno_neighbours *neighbours, zeno_player_id id, zeno_position position)
{
    fill(neighbours);
    if (!neighbours->is_arriving[id])
        zeno_grid_add(neighbours->arriving, id, (zeno_cube){position, 0.0});
    neighbours->is_arriving[id] = true;
}

static bool list_neighbour(void *context, zeno_player_id id, zeno_position position)
{
    search *list = context;
    double x = position.x - list->center.x;
    double y = position.y - list->center.y;
    double z = position.z - list->center.z;
    if (x * x + y * y + z * z <= list->radius * list->radius && (list->skipped == NULL || !list->skipped[id]))
        list->found[list->count++] = (zeno_game_neighbour){id, {position.x, position.y, position.z}};
    return list->count < list->capacity;
}

size_t zeno_neighbours_find(zeno_neighbours *neighbours, zeno_position center, double radius,
                            zeno_game_neighbour *found, size_t capacity)
{
    fill(neighbours);
    zeno_cube cube = {center, radius};
    search list = {.center = center, .radius = radius, .found = found, .capacity = capacity};
    zeno_grid_search(neighbours->arriving, cube, UINT32_MAX, list_neighbour, &list);
    list.skipped = neighbours->is_arriving;
    if (list.count < capacity)
        zeno_grid_search(neighbours->standing, cube, UINT32_MAX, list_neighbour, &list);
    return list.count;
}
