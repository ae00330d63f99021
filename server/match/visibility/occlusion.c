#include "match/visibility/occlusion.h"

#include <stddef.h>

/* One search from a body towards the eye. */
typedef struct beam_search {
    zeno_occlusion *occlusion;
    zeno_beam_bins bins;
    zeno_bounds bounds; /* around both regions */
    uint32_t faces;     /* a bit for each by which a line can leave a cube */
    uint32_t beam_count;
    uint32_t queued_count;
    uint32_t entry_count; /* of all that were ever queued */
} beam_search;

/* Returns NULL if its portals cannot be had. */
static const zeno_cell *visit(zeno_occlusion *occlusion, uint32_t index)
{
    const zeno_cell *cell = &occlusion->cells.cells[index];
    occlusion->visits++;
    return cell->is_linked || zeno_cells_link(&occlusion->cells, index) ? cell : NULL;
}

static float gap_squared(const zeno_bounds *a, const zeno_bounds *b)
{
    zeno_vector gap = {zeno_greater(zeno_greater(a->least.x - b->most.x, b->least.x - a->most.x), 0.0f),
                       zeno_greater(zeno_greater(a->least.y - b->most.y, b->least.y - a->most.y), 0.0f),
                       zeno_greater(zeno_greater(a->least.z - b->most.z, b->least.z - a->most.z), 0.0f)};
    return zeno_vector_dot(gap, gap);
}

static zeno_bounds overlap_of(zeno_bounds a, zeno_bounds b)
{
    return (zeno_bounds){
        {zeno_greater(a.least.x, b.least.x), zeno_greater(a.least.y, b.least.y), zeno_greater(a.least.z, b.least.z)},
        {zeno_lesser(a.most.x, b.most.x), zeno_lesser(a.most.y, b.most.y), zeno_lesser(a.most.z, b.most.z)}};
}

static bool find_region(zeno_occlusion *occlusion, zeno_vector start, zeno_extent extent, zeno_region *region)
{
    region->count = 0;
    region->cells[0] = zeno_cells_locate(&occlusion->cells, zeno_position_moved((zeno_position){0}, start));
    if (region->cells[0] == ZENO_NO_CELL)
        return false;
    zeno_vector up = {0.0f, extent.half_height, 0.0f};
    zeno_bounds axis = {zeno_vector_subtract(extent.centre, up), zeno_vector_add(extent.centre, up)};
    zeno_bounds bounds = {start, start};
    uint64_t search = occlusion->marks[region->cells[0]].search = ++occlusion->search;
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        const zeno_cell *cell = visit(occlusion, region->cells[next]);
        if (cell == NULL || count + cell->portal_count > ZENO_MOST_REGION_CELLS)
            return false;
        bounds = zeno_bounds_join(bounds, cell->bounds);
        const zeno_portal *portals = &occlusion->cells.portals[cell->first_portal];
        for (const zeno_portal *portal = portals; portal < portals + cell->portal_count; portal++) {
            zeno_cell_mark *mark = &occlusion->marks[portal->cell];
            if (mark->search != search && gap_squared(&portal->bounds, &axis) <= extent.radius * extent.radius) {
                mark->search = search;
                region->cells[count++] = portal->cell;
            }
        }
    }
    region->bounds = overlap_of(bounds, zeno_bounds_grown(axis, extent.radius));
    region->count = count;
    return true;
}

static uint32_t faces_towards(const zeno_bounds *from, const zeno_bounds *to)
{
    const bool is_open[ZENO_CUBE_FACES] = {to->least.x <= from->most.x, to->most.x >= from->least.x,
                                           to->least.y <= from->most.y, to->most.y >= from->least.y,
                                           to->least.z <= from->most.z, to->most.z >= from->least.z};
    uint32_t faces = 0;
    for (uint32_t face = 0; face < ZENO_CUBE_FACES; face++)
        faces |= (uint32_t)is_open[face] << face;
    return faces;
}

/* Adds those of the lines that meet the box to a cell's, and queues the cell if that is news. */
static void enter(beam_search *search, uint32_t cell, const zeno_beam *lines, const zeno_bounds *box, uint32_t face)
{
    zeno_occlusion *occlusion = search->occlusion;
    zeno_beam *narrowed = &occlusion->beams[search->beam_count];
    if (!zeno_beam_narrow(lines, &search->bins, box, face, narrowed))
        return;
    zeno_cell_mark *mark = &occlusion->marks[cell];
    if (mark->search != occlusion->search)
        *mark = (zeno_cell_mark){occlusion->search, mark->eye, .beam = search->beam_count++};
    else if (!zeno_beam_join(&occlusion->beams[mark->beam], narrowed) || mark->is_queued)
        return;
    mark->is_queued = true;
    search->entry_count++;
    occlusion->queue[search->queued_count++] = cell;
}

static bool meets_eye(const beam_search *search, uint32_t cell)
{
    const zeno_occlusion *occlusion = search->occlusion;
    const zeno_cell_mark *mark = &occlusion->marks[cell];
    if (mark->eye != occlusion->search)
        return false;
    zeno_bounds box = overlap_of(occlusion->cells.cells[cell].bounds, occlusion->eye.bounds);
    zeno_beam narrowed;
    return zeno_beam_narrow(&occlusion->beams[mark->beam], &search->bins, &box, ZENO_NO_FACE, &narrowed);
}

/* Returns whether every line has come to a stop short of the eye. Depth first finds a way sooner, and breadth first
 * rules one out sooner. */
static bool follow_lines(beam_search *search, bool is_depth_first)
{
    zeno_occlusion *occlusion = search->occlusion;
    for (uint32_t next = 0; next < search->queued_count;) {
        uint32_t index = occlusion->queue[is_depth_first ? --search->queued_count : next++];
        const zeno_cell *cell = meets_eye(search, index) ? NULL : visit(occlusion, index);
        if (cell == NULL || search->entry_count + cell->portal_count >= ZENO_MOST_SEARCHED_CELLS)
            return false;
        zeno_cell_mark *mark = &occlusion->marks[index];
        mark->is_queued = false;
        const zeno_portal *portals = &occlusion->cells.portals[cell->first_portal];
        for (const zeno_portal *portal = portals; portal < portals + cell->portal_count; portal++)
            if ((search->faces >> portal->face & 1) && zeno_bounds_meet(&search->bounds, &portal->bounds))
                enter(search, portal->cell, &occlusion->beams[mark->beam], &portal->bounds, portal->face);
    }
    return true;
}

void zeno_occlusion_set_eye(zeno_occlusion *occlusion, zeno_vector start, zeno_extent extent)
{
    occlusion->around_eye = extent;
    find_region(occlusion, start, extent, &occlusion->eye);
}

bool zeno_occlusion_hides(zeno_occlusion *occlusion, zeno_vector body_start, zeno_extent around_body,
                          bool expects_sight)
{
    const zeno_region *eye = &occlusion->eye;
    zeno_region *body = &occlusion->body;
    if (eye->count == 0 || !find_region(occlusion, body_start, around_body, body))
        return false;
    occlusion->search++;
    for (uint32_t i = 0; i < eye->count; i++)
        occlusion->marks[eye->cells[i]].eye = occlusion->search;
    beam_search search = {occlusion, .bounds = zeno_bounds_join(body->bounds, eye->bounds),
                          .faces = faces_towards(&body->bounds, &eye->bounds)};
    zeno_beam between = zeno_beam_between(around_body, occlusion->around_eye, &search.bins);
    zeno_beam lines;
    if (!zeno_beam_narrow(&between, &search.bins, &eye->bounds, ZENO_NO_FACE, &lines))
        return false;
    for (uint32_t i = 0; i < body->count; i++) {
        zeno_bounds box = overlap_of(occlusion->cells.cells[body->cells[i]].bounds, body->bounds);
        enter(&search, body->cells[i], &lines, &box, ZENO_NO_FACE);
    }
    return follow_lines(&search, expects_sight);
}
