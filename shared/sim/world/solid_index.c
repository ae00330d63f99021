#include "sim/world/solid_index.h"

#include "sim/collision/bounds.h"

static const double LINE_METRES = 8.0;

typedef struct span {
    uint32_t first, count;
} span;

/* The offset, a whole number of wraps, makes truncation round down on both sides of the origin. */
static span lines_between(float least, float most)
{
    uint64_t first = (uint64_t)(int64_t)((double)least / LINE_METRES + 0x1p40);
    uint64_t count = (uint64_t)(int64_t)((double)most / LINE_METRES + 0x1p40) - first + 1;
    return (span){(uint32_t)(first % ZENO_SOLID_LINES), count < ZENO_SOLID_LINES ? (uint32_t)count : ZENO_SOLID_LINES};
}

static void flip(uint64_t lines[ZENO_SOLID_LINES], span across, uint64_t bit)
{
    for (uint32_t i = 0; i < across.count; i++)
        lines[(across.first + i) % ZENO_SOLID_LINES] ^= bit;
}

static void flip_solid(zeno_solid_group *group, uint32_t lane)
{
    const zeno_bounds *range = &group->ranges[lane];
    group->used ^= UINT64_C(1) << lane;
    flip(group->columns, lines_between(range->least.x, range->most.x), UINT64_C(1) << lane);
    flip(group->rows, lines_between(range->least.z, range->most.z), UINT64_C(1) << lane);
}

void zeno_solid_index_add(zeno_solid_index *index, uint32_t entity, zeno_bounds range)
{
    uint32_t number = 0;
    while (index->groups[number].used == UINT64_MAX)
        number++;
    zeno_solid_group *group = &index->groups[number];
    uint32_t lane = (uint32_t)__builtin_ctzll(~group->used);
    group->entities[lane] = (uint16_t)entity;
    group->ranges[lane] = range;
    flip_solid(group, lane);
    index->places[entity] = (uint16_t)(number * 64 + lane + 1);
    index->group_count += number == index->group_count;
    index->count++;
}

void zeno_solid_index_remove(zeno_solid_index *index, uint32_t entity)
{
    uint32_t place = index->places[entity];
    if (place == 0)
        return;
    flip_solid(&index->groups[(place - 1) / 64], (place - 1) % 64);
    index->places[entity] = 0;
    index->count--;
}

static uint64_t crossing(const uint64_t lines[ZENO_SOLID_LINES], span across)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < across.count; i++)
        bits |= lines[(across.first + i) % ZENO_SOLID_LINES];
    return bits;
}

void zeno_solid_index_search(const zeno_solid_index *index, const zeno_bounds *bounds, zeno_solid_index_visitor *visit,
                             void *context)
{
    span columns = lines_between(bounds->least.x, bounds->most.x);
    span rows = lines_between(bounds->least.z, bounds->most.z);
    for (const zeno_solid_group *group = index->groups; group < index->groups + index->group_count; group++)
        for (uint64_t bits = crossing(group->columns, columns) & crossing(group->rows, rows); bits != 0;
             bits &= bits - 1)
            if (zeno_bounds_meet(&group->ranges[__builtin_ctzll(bits)], bounds))
                visit(context, group->entities[__builtin_ctzll(bits)]);
}
