/* Triangles are sorted along a Morton curve and split where their codes first differ, which takes linear time. */
#include "sim/collision/tree.h"

#include "sim/collision/bounds.h"
#include "sim/collision/prism.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#endif

enum {
    CODE_BITS = 48,
    DIGIT_BITS = 12,
    DIGIT_COUNT = 1 << DIGIT_BITS,
    MOST_CELL = 0xFFFF,
};

typedef struct coded_triangle {
    uint64_t code;
    uint32_t triangle;
} coded_triangle;

typedef struct span {
    uint32_t first, count;
} span;

typedef struct builder {
    zeno_collision *collision;
    const coded_triangle *sorted;
    uint32_t node_capacity;
} builder;

/* The cell of an offset from the map's corner, with two zero bits after each of its own. */
static uint64_t spread_cell(float offset, float cells_per_metre)
{
    uint64_t bits = (uint32_t)zeno_lesser(zeno_greater(offset * cells_per_metre, 0.0f), MOST_CELL);
    bits = (bits | bits << 16) & 0x0000FF0000FFU;
    bits = (bits | bits << 8) & 0x00F00F00F00FU;
    bits = (bits | bits << 4) & 0x0C30C30C30C3U;
    return (bits | bits << 2) & 0x249249249249U;
}

/* Puts the thin triangles last, and returns how many come before them. */
static uint32_t assign_codes(const zeno_collision *collision, coded_triangle *coded)
{
    uint32_t plain_count = 0;
    uint32_t first_thin = collision->triangle_count;
    zeno_vector size = zeno_vector_subtract(collision->bounds.most, collision->bounds.least);
    float cells_per_metre = MOST_CELL / zeno_greater(zeno_greater(size.x, size.y), zeno_greater(size.z, 1.0f));
    for (uint32_t i = 0; i < collision->triangle_count; i++) {
        zeno_bounds bounds = zeno_bounds_of_corners(collision->triangles[i].corners);
        zeno_vector middle = zeno_vector_scale(zeno_vector_add(bounds.least, bounds.most), 0.5f);
        zeno_vector offset = zeno_vector_subtract(middle, collision->bounds.least);
        uint64_t code = spread_cell(offset.x, cells_per_metre) << 2 | spread_cell(offset.z, cells_per_metre) << 1 |
                        spread_cell(offset.y, cells_per_metre);
        coded[zeno_triangle_is_thin(&collision->triangles[i]) ? --first_thin : plain_count++] =
            (coded_triangle){code, i};
    }
    return plain_count;
}

static void sort_by_digit(const coded_triangle *from, coded_triangle *to, uint32_t count, int shift)
{
    uint32_t places[DIGIT_COUNT + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[(from[i].code >> shift) % DIGIT_COUNT + 1]++;
    for (uint32_t digit = 1; digit < DIGIT_COUNT; digit++)
        places[digit] += places[digit - 1];
    for (uint32_t i = 0; i < count; i++)
        to[places[(from[i].code >> shift) % DIGIT_COUNT]++] = from[i];
}

static void sort_by_code(coded_triangle *coded, coded_triangle *spare, uint32_t count)
{
    for (int shift = 0; shift < CODE_BITS && count > 1; shift += 2 * DIGIT_BITS) {
        sort_by_digit(coded, spare, count, shift);
        sort_by_digit(spare, coded, count, shift + DIGIT_BITS);
    }
}

static uint32_t count_of_lower_half(const coded_triangle *sorted, span whole)
{
    const coded_triangle *items = sorted + whole.first;
    uint64_t differing = items[0].code ^ items[whole.count - 1].code;
    if (differing == 0)
        return whole.count / 2;

    uint64_t bit = UINT64_C(1) << (63 - __builtin_clzll(differing));
    uint32_t clear = 0;
    uint32_t set = whole.count - 1;
    while (set - clear > 1) {
        uint32_t middle = clear + (set - clear) / 2;
        *(items[middle].code & bit ? &set : &clear) = middle;
    }
    return set;
}

static uint32_t divide(const coded_triangle *sorted, span whole, span parts[ZENO_BLOCK_WIDTH])
{
    if (whole.count <= ZENO_BLOCK_WIDTH) {
        for (uint32_t i = 0; i < whole.count; i++)
            parts[i] = (span){whole.first + i, 1};
        return whole.count;
    }

    parts[0] = whole;
    uint32_t count = 1;
    for (; count < ZENO_BLOCK_WIDTH; count++) {
        span *largest = &parts[0];
        for (uint32_t i = 1; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        if (largest->count <= ZENO_BLOCK_WIDTH)
            break;
        uint32_t lower = count_of_lower_half(sorted, *largest);
        parts[count] = (span){largest->first + lower, largest->count - lower};
        largest->count = lower;
    }
    return count;
}

static bool make_room_for_node(builder *build)
{
    zeno_collision *collision = build->collision;
    if (collision->node_count < build->node_capacity)
        return true;
    build->node_capacity += collision->triangle_count / 4 + 1;
    zeno_tree_node *nodes = zeno_tree_allocate(build->node_capacity * sizeof *nodes);
    if (nodes == NULL)
        return false;
    if (collision->nodes != NULL)
        memcpy(nodes, collision->nodes, collision->node_count * sizeof *nodes);
    zeno_tree_free(collision->nodes);
    collision->nodes = nodes;
    return true;
}

static bool add_node(builder *build, span whole, zeno_bounds *bounds)
{
    if (!make_room_for_node(build))
        return false;
    zeno_collision *collision = build->collision;
    uint32_t index = collision->node_count++;
    span parts[ZENO_BLOCK_WIDTH];
    uint32_t part_count = divide(build->sorted, whole, parts);

    zeno_tree_node node = {0};
    *bounds = ZENO_EMPTY_BOUNDS;
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++) {
        zeno_bounds child = ZENO_EMPTY_BOUNDS;
        if (lane < part_count && parts[lane].count == 1) {
            uint32_t triangle = build->sorted[parts[lane].first].triangle;
            node.children[lane] = triangle | ZENO_TREE_LEAF;
            child = zeno_bounds_of_corners(collision->triangles[triangle].corners);
        } else if (lane < part_count) {
            node.children[lane] = collision->node_count;
            if (!add_node(build, parts[lane], &child))
                return false;
        }
        zeno_bounds_block_set(&node.bounds, lane, child);
        *bounds = zeno_bounds_join(*bounds, child);
    }
    collision->nodes[index] = node;
    return true;
}

/* Each prism lies as the middle one of its triangles does, which on a fan or a strip is nearly as they all do. */
static void fit_prisms(const builder *build, uint32_t node, span whole)
{
    const zeno_collision *collision = build->collision;
    zeno_prism_block *prisms = &collision->prisms[node - collision->thin_root];
    *prisms = (zeno_prism_block){0};
    span parts[ZENO_BLOCK_WIDTH];
    uint32_t part_count = divide(build->sorted, whole, parts);
    for (uint32_t lane = 0; lane < part_count; lane++) {
        const coded_triangle *items = build->sorted + parts[lane].first;
        zeno_prism_align(prisms, lane, &collision->triangles[items[parts[lane].count / 2].triangle]);
        for (uint32_t i = 0; i < parts[lane].count; i++)
            zeno_prism_include(prisms, lane, &collision->triangles[items[i].triangle]);
        if (parts[lane].count > 1)
            fit_prisms(build, collision->nodes[node].children[lane], parts[lane]);
    }
}

static bool add_thin_root(builder *build, span thin)
{
    zeno_collision *collision = build->collision;
    collision->thin_root = collision->node_count;
    if (thin.count == 0)
        return true;
    zeno_bounds bounds;
    if (!add_node(build, thin, &bounds))
        return false;
    collision->prisms = zeno_tree_allocate((collision->node_count - collision->thin_root) * sizeof *collision->prisms);
    if (collision->prisms == NULL)
        return false;
    fit_prisms(build, collision->thin_root, thin);
    return true;
}

bool zeno_tree_build(zeno_collision *collision)
{
    uint32_t count = collision->triangle_count;
    coded_triangle *coded = calloc(2 * (size_t)count + 1, sizeof *coded);
    if (coded == NULL)
        return false;

    span plain = {0, assign_codes(collision, coded)};
    span thin = {plain.count, count - plain.count};
    sort_by_code(coded, coded + count, plain.count);
    sort_by_code(coded + thin.first, coded + count, thin.count);
    builder build = {.collision = collision, .sorted = coded};
    zeno_bounds bounds;
    bool built = add_node(&build, plain, &bounds) && add_thin_root(&build, thin);
    free(coded);
    return built;
}
