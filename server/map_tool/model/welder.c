#include "map_tool/model/welder.h"

#include "base/random.h"

#include <stdlib.h>

#define CELLS_PER_METRE 512.0
#define NO_VERTEX UINT32_MAX

/* Round coordinates fall in the middle of a cell, so most searches read one cell. */
static int32_t cell_of(double metres)
{
    return (int32_t)floor(metres * CELLS_PER_METRE + 0.5);
}

static uint32_t first_slot(const zeno_welder *welder, int32_t x, int32_t y, int32_t z)
{
    zeno_random mixer = {((uint64_t)x << 42) + ((uint64_t)y << 21) + (uint64_t)z};
    return zeno_random_below(&mixer, welder->slot_count);
}

static zeno_position position_of(const zeno_welder *welder, uint32_t vertex)
{
    return zeno_position_moved((zeno_position){0}, welder->geometry.vertices[vertex]);
}

static uint32_t find_from(const zeno_welder *welder, uint32_t slot, zeno_vector place)
{
    for (; welder->slots[slot] != 0; slot = (slot + 1) % welder->slot_count) {
        uint32_t vertex = welder->slots[slot] - 1;
        if ((double)zeno_vector_length(zeno_vector_subtract(welder->geometry.vertices[vertex], place)) <
            ZENO_WELD_METRES)
            return vertex;
    }
    return NO_VERTEX;
}

static uint32_t find(const zeno_welder *welder, zeno_vector place)
{
    const double reach = ZENO_WELD_METRES;
    zeno_position at = zeno_position_moved((zeno_position){0}, place);
    uint32_t vertex = NO_VERTEX;
    for (int32_t x = cell_of(at.x - reach); x <= cell_of(at.x + reach); x++)
        for (int32_t y = cell_of(at.y - reach); y <= cell_of(at.y + reach); y++)
            for (int32_t z = cell_of(at.z - reach); z <= cell_of(at.z + reach) && vertex == NO_VERTEX; z++)
                vertex = find_from(welder, first_slot(welder, x, y, z), place);
    return vertex;
}

static void remember(zeno_welder *welder, uint32_t vertex)
{
    zeno_position at = position_of(welder, vertex);
    uint32_t slot = first_slot(welder, cell_of(at.x), cell_of(at.y), cell_of(at.z));
    while (welder->slots[slot] != 0)
        slot = (slot + 1) % welder->slot_count;
    welder->slots[slot] = vertex + 1;
}

static bool keep_table_half_empty(zeno_welder *welder, zeno_error *error)
{
    uint32_t needed = 2 * (welder->geometry.vertex_count + 3);
    if (needed <= welder->slot_count)
        return true;
    uint32_t *slots = calloc(2 * (size_t)needed, sizeof *slots);
    if (!slots)
        return zeno_fail(error, "out of memory");
    free(welder->slots);
    welder->slots = slots;
    welder->slot_count = 2 * needed;
    for (uint32_t i = 0; i < welder->geometry.vertex_count; i++)
        remember(welder, i);
    return true;
}

static bool is_degenerate(const zeno_vector corners[3])
{
    zeno_vector sides[3];
    float longest = 0.0f;
    for (int i = 0; i < 3; i++) {
        sides[i] = zeno_vector_subtract(corners[(i + 1) % 3], corners[i]);
        longest = fmaxf(longest, zeno_vector_length(sides[i]));
    }
    return zeno_vector_length(zeno_vector_cross(sides[0], sides[1])) <= (float)ZENO_WELD_METRES * longest;
}

bool zeno_welder_add(zeno_welder *welder, const zeno_position corners[3], zeno_error *error)
{
    if (!keep_table_half_empty(welder, error))
        return false;
    zeno_vector places[3];
    uint32_t vertices[3];
    uint32_t new_count = 0;
    for (int i = 0; i < 3; i++) {
        places[i] = zeno_position_offset((zeno_position){0}, corners[i]);
        vertices[i] = find(welder, places[i]);
        if (vertices[i] == NO_VERTEX)
            new_count++;
        else
            places[i] = welder->geometry.vertices[vertices[i]];
    }
    if (is_degenerate(places)) {
        welder->degenerate_count++;
        return true;
    }

    if (!zeno_geometry_reserve(&welder->geometry, new_count, 1, error))
        return false;
    for (int i = 0; i < 3; i++) {
        if (vertices[i] != NO_VERTEX)
            continue;
        vertices[i] = welder->geometry.vertex_count;
        zeno_geometry_add_vertex(&welder->geometry, corners[i]);
        remember(welder, vertices[i]);
    }
    zeno_geometry_add_triangle(&welder->geometry, 0, vertices);
    return true;
}

void zeno_welder_free(zeno_welder *welder)
{
    zeno_geometry_free(&welder->geometry);
    free(welder->slots);
    *welder = (zeno_welder){0};
}
