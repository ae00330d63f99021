#include "soak/reference.h"

#include "soak/distance.h"

#include <stdlib.h>

enum {
    MOST_HALVINGS = 60
};

typedef struct box {
    point least, most;
} box;

typedef struct entry {
    facet triangle;
    box own;
    box range; /* around the range of entries that this one is the middle of */
    double sort_key;
} entry;

struct reference {
    uint32_t count;
    entry entries[];
};

typedef struct query {
    reference_shape shape;
    point from, to;
    box reach;
} query;

static box box_with(box around, point a)
{
    return (box){{lesser(around.least.x, a.x), lesser(around.least.y, a.y), lesser(around.least.z, a.z)},
                 {greater(around.most.x, a.x), greater(around.most.y, a.y), greater(around.most.z, a.z)}};
}

static bool boxes_meet(const box *a, const box *b)
{
    return a->least.x <= b->most.x && b->least.x <= a->most.x && a->least.z <= b->most.z && b->least.z <= a->most.z &&
           a->least.y <= b->most.y && b->least.y <= a->most.y;
}

static int compare_keys(const void *a, const void *b)
{
    double difference = ((const entry *)a)->sort_key - ((const entry *)b)->sort_key;
    return (difference > 0) - (difference < 0);
}

/* Levels are wide and low, so ranges are halved across x and z in turn. */
static void arrange(entry *entries, uint32_t count, bool across_x)
{
    if (count == 0)
        return;
    box range = entries[0].own;
    for (uint32_t i = 0; i < count; i++) {
        point middle = point_plus(entries[i].own.least, entries[i].own.most);
        entries[i].sort_key = across_x ? middle.x : middle.z;
        range = box_with(box_with(range, entries[i].own.least), entries[i].own.most);
    }
    qsort(entries, count, sizeof *entries, compare_keys);
    uint32_t half = count / 2;
    entries[half].range = range;
    arrange(entries, half, !across_x);
    arrange(entries + half + 1, count - half - 1, !across_x);
}

reference *reference_create(const zeno_triangle_mesh *mesh)
{
    reference *map = calloc(1, sizeof *map + mesh->triangle_count * sizeof(entry));
    if (map == NULL)
        abort();
    map->count = mesh->triangle_count;
    for (size_t i = 0; i < map->count; i++) {
        point at[3];
        for (size_t corner = 0; corner < 3; corner++)
            at[corner] = point_of(mesh->vertices[mesh->indices[3 * i + corner]]);
        map->entries[i].triangle = facet_of(at[0], at[1], at[2]);
        map->entries[i].own = box_with(box_with((box){at[0], at[0]}, at[1]), at[2]);
    }
    arrange(map->entries, map->count, true);
    return map;
}

void reference_destroy(reference *map)
{
    free(map);
}

static bool stays_off_plane(const facet *triangle, const query *move)
{
    double from = point_dot(point_minus(move->from, triangle->corners[0]), triangle->normal);
    double to = point_dot(point_minus(move->to, triangle->corners[0]), triangle->normal);
    double axis = triangle->normal.y * move->shape.axis_length;
    return lesser(from, to) + lesser(axis, 0) >= move->shape.clearance ||
           greater(from, to) + greater(axis, 0) <= -move->shape.clearance;
}

/* The distance is convex along the move. So its tangent bounds it from below, and says which half to search on. */
static bool stays_off_triangle(const facet *triangle, const query *move)
{
    point motion = point_minus(move->to, move->from);
    double first = 0;
    double last = 1;
    double now = 1;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        point place = point_along(move->from, motion, now);
        point offset = facet_offset(triangle, place, point_raised(place, move->shape.axis_length));
        double distance = point_length(offset);
        if (distance < move->shape.clearance)
            return false;
        double slope = point_dot(offset, motion) / distance;
        *(slope > 0 ? &last : &first) = now;
        if (distance - fabs(slope) * (last - first) >= move->shape.clearance)
            break;
        now = (first + last) / 2;
    }
    return true;
}

static bool stays_off_range(const entry *entries, uint32_t count, const query *move)
{
    uint32_t half = count / 2;
    const entry *middle = &entries[half];
    if (count == 0 || !boxes_meet(&middle->range, &move->reach))
        return true;
    if (boxes_meet(&middle->own, &move->reach) && !stays_off_plane(&middle->triangle, move) &&
        !stays_off_triangle(&middle->triangle, move))
        return false;
    return stays_off_range(entries, half, move) && stays_off_range(middle + 1, count - half - 1, move);
}

bool reference_is_clear(const reference *map, reference_shape shape, point from, point to)
{
    from.y += shape.axis_start;
    to.y += shape.axis_start;
    point margin = {shape.clearance, shape.clearance, shape.clearance};
    box path = box_with((box){from, from}, to);
    box reach = {point_minus(path.least, margin), point_raised(point_plus(path.most, margin), shape.axis_length)};
    return stays_off_range(map->entries, map->count, &(query){shape, from, to, reach});
}
