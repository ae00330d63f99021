#include "map_tool/model/level.h"

#include "map_tool/model/markers.h"
#include "map_tool/progress/progress.h"
#include "sim/angle.h"

typedef struct gatherer {
    zeno_level *level;
    const zeno_model *model;
    zeno_level_recipe *recipe;
    zeno_welder *welder;               /* the level's, or that of the mover which is being added */
    zeno_marker origin;                /* of that welder's frame */
    uint64_t solid_count, added_count; /* of triangles */
} gatherer;

static zeno_position seen_from(const zeno_marker *origin, zeno_position point)
{
    point = zeno_position_moved(point, zeno_vector_scale(origin->position, -1.0f));
    return zeno_rotated(point, (zeno_position){.y = -(double)origin->yaw_degrees});
}

static bool add_mesh(gatherer *state, const zeno_visit *at, const zeno_frame *frame, const zeno_model_mesh *mesh,
                     zeno_error *error)
{
    zeno_polygon *polygon = &state->level->polygon;
    bool mirrored = zeno_frame_mirrors(frame);
    for (size_t face = 0, first = 0; first < mesh->corner_count; face++) {
        uint32_t size = mesh->face_sizes ? mesh->face_sizes[face] : 3;
        if (size > ZENO_MOST_POLYGON_CORNERS)
            return zeno_fail(error, "a face has %u corners; the most is %d", size, ZENO_MOST_POLYGON_CORNERS);
        for (uint32_t i = 0; i < size; i++) {
            uint32_t vertex = mesh->corners[first + (mirrored ? (size - i) % size : i)];
            polygon->corners[i] = zeno_visit_place(at, frame, mesh->vertices[vertex]);
            if (!zeno_visit_check_point(at, polygon->corners[i], error))
                return false;
            polygon->corners[i] = seen_from(&state->origin, polygon->corners[i]);
        }
        first += size;
        polygon->count = size;
        polygon->next = 1;
        while (polygon->count >= 3) {
            zeno_position triangle[3];
            zeno_polygon_clip(polygon, triangle);
            if (!zeno_welder_add(state->welder, triangle, error))
                return false;
            zeno_progress_report("welding triangles", (double)++state->added_count / (double)state->solid_count);
        }
    }
    return true;
}

static bool add_triangles(void *state, const zeno_visit *at, zeno_error *error)
{
    for (uint32_t copy = 0; copy < zeno_visit_copy_count(at) && zeno_visit_is_solid(at); copy++) {
        zeno_frame frame = zeno_visit_copy_frame(at, copy);
        for (uint32_t i = 0; i < at->node->shape.mesh_count; i++)
            if (!add_mesh(state, at, &frame, &at->node->shape.meshes[i], error))
                return false;
    }
    return true;
}

static void widen(zeno_model_bounds *box, const zeno_visit *at)
{
    for (uint32_t copy = 0; copy < zeno_visit_copy_count(at); copy++) {
        zeno_frame frame = zeno_visit_copy_frame(at, copy);
        zeno_visit_widen(at, &frame, &at->node->shape, box);
    }
}

/* With no transform to go by, a node stands at the middle of the bottom of its shape. */
static zeno_position base_of(const zeno_visit *at)
{
    zeno_model_bounds box = ZENO_NO_MODEL_BOUNDS;
    widen(&box, at);
    return (zeno_position){(box.least.x + box.most.x) / 2.0, box.least.y, (box.least.z + box.most.z) / 2.0};
}

/* Tools disagree on which of a node's axes points ahead and which up, but not on which points to its right. */
static float yaw_of(const zeno_frame *placement, zeno_frame turn)
{
    const double *axis = placement->rows[0];
    turn.rows[0][3] = turn.rows[2][3] = 0.0;
    zeno_position right = zeno_frame_apply(&turn, (zeno_position){axis[0], axis[1], axis[2]});
    double length = hypot(right.x, right.z);
    if (!isnormal(length))
        return 0.0f;
    if (zeno_frame_mirrors(&turn) != zeno_frame_mirrors(placement))
        length = -length;
    float yaw = zeno_yaw_of((float)(right.z / length), (float)(-right.x / length));
    return fmodf(roundf(yaw * 100.0f), 36000.0f) / 100.0f;
}

static bool find_pose(const gatherer *state, const zeno_visit *at, const zeno_frame *frame, zeno_vector *position,
                      float *yaw_degrees, zeno_error *error)
{
    zeno_position origin = state->model->has_no_transforms ? base_of(at) : zeno_frame_apply(frame, (zeno_position){0});
    if (!zeno_visit_check_point(at, origin, error))
        return false;
    *position = zeno_vector_add(zeno_position_offset((zeno_position){0}, origin), (zeno_vector){0}); /* No -0. */
    *yaw_degrees = yaw_of(&at->recipe->placement, *frame);
    return true;
}

static bool add_spawn(const gatherer *state, const zeno_visit *at, const zeno_frame *frame, zeno_error *error)
{
    if (state->level->spawn_count == ZENO_MAP_MOST_SPAWNS)
        return zeno_fail(error, "a map holds at most %d spawns", ZENO_MAP_MOST_SPAWNS);
    zeno_spawn *spawn = &state->level->spawns[state->level->spawn_count++];
    return find_pose(state, at, frame, &spawn->position, &spawn->yaw_degrees, error);
}

static bool add_marker(const gatherer *state, const zeno_visit *at, const zeno_frame *frame, zeno_error *error)
{
    zeno_marker pose = {0};
    zeno_marker_list *list = &state->level->markers;
    return find_pose(state, at, frame, &pose.position, &pose.yaw_degrees, error) &&
           (at->is_entity ? zeno_node_add_entity(list, at, frame, pose, error)
                          : zeno_node_add_marker(list, at->node, pose, error));
}

static bool add_mover(gatherer *state, const zeno_visit *at, zeno_error *error)
{
    zeno_welder welder = {0};
    gatherer mover = *state;
    mover.welder = &welder;
    bool added = find_pose(state, at, &at->frame, &mover.origin.position, &mover.origin.yaw_degrees, error) &&
                 add_triangles(&mover, at, error) &&
                 zeno_model_walk_under(at, state->recipe, add_triangles, &mover, error) &&
                 zeno_node_add_mover(&state->level->markers, at->node, mover.origin, &welder.geometry, error);
    state->added_count = mover.added_count;
    state->level->solid.degenerate_count += welder.degenerate_count;
    zeno_welder_free(&welder);
    return added;
}

static bool is_marker(const zeno_visit *at)
{
    const zeno_model_node *node = at->node;
    char name[2 * ZENO_MARKER_NAME_CAPACITY];
    zeno_node_copy_name(node, name, sizeof name);
    bool empty = node->shape.triangle_count == 0 && !node->shape.has_curves && !node->first_child && !node->is_skipped;
    return at->is_entity || (empty && !at->is_spawn && name[0] != '\0');
}

static bool lacks_kind(const zeno_visit *at)
{
    bool named_as_mover = !at->recipe->mover_pattern && zeno_visit_is_solid(at) && !at->moves &&
                          zeno_node_matches(at->node, ZENO_MOVER_NODES);
    return named_as_mover ||
           (!at->is_placeholder && !at->node->first_child && zeno_node_matches(at->node, at->recipe->entity_pattern));
}

static void tally(zeno_node_tally *nodes, const zeno_model_node *node)
{
    if (nodes->count++ == 0)
        zeno_node_copy_name(node, nodes->first_name, sizeof nodes->first_name);
}

static bool add_node(void *context, const zeno_visit *at, zeno_error *error)
{
    gatherer *state = context;
    const zeno_model_node *node = at->node;
    if (at->excluded || (state->model->has_no_transforms && node->shape.mesh_count == 0))
        return true;
    if (at->is_mover)
        return add_mover(state, at, error);
    bool marks = is_marker(at);
    if (!marks && cJSON_GetArraySize(node->extras) > 0)
        tally(&state->level->with_unused_properties, node);
    if (lacks_kind(at))
        tally(&state->level->with_no_kind, node);
    for (uint32_t copy = 0; copy < zeno_visit_copy_count(at); copy++) {
        zeno_frame frame = zeno_visit_copy_frame(at, copy);
        if (at->is_spawn ? !add_spawn(state, at, &frame, error) : marks && !add_marker(state, at, &frame, error))
            return false;
    }
    return at->moves || add_triangles(state, at, error);
}

/* Counting first refuses at once what would take minutes to place. Half may yet be dropped as degenerate. */
static bool count_triangles(void *context, const zeno_visit *at, zeno_error *error)
{
    gatherer *state = context;
    uint64_t count = at->node->shape.triangle_count * zeno_visit_copy_count(at);
    if (at->excluded || !at->included)
        state->level->filtered_count += count;
    else if (at->is_placeholder)
        state->level->placeholder_count += count;
    else if (at->node->unknown_extension)
        return zeno_fail(error, "the extension %.100s is not supported, and may hold a surface; see --exclude",
                         at->node->unknown_extension);
    else
        state->solid_count += count;
    return state->solid_count <= 2 * (uint64_t)ZENO_MAP_MOST_TRIANGLES ||
           zeno_fail(error, "a map holds at most %d triangles; see --exclude", ZENO_MAP_MOST_TRIANGLES);
}

static bool measure(void *box, const zeno_visit *at, zeno_error *error)
{
    (void)error;
    if (zeno_visit_is_solid(at) && at->node->shape.triangle_count > 0)
        widen(box, at);
    return true;
}

/* Heights mean something to the rules, so they stay as they are if they fit. */
static void center(const zeno_model *model, zeno_level_recipe *recipe, zeno_error *error)
{
    zeno_model_bounds box = ZENO_NO_MODEL_BOUNDS;
    zeno_model_walk(model, recipe, measure, &box, error);
    recipe->placement.rows[0][3] -= (box.least.x + box.most.x) / 2.0;
    recipe->placement.rows[2][3] -= (box.least.z + box.most.z) / 2.0;
    if (fmax(-box.least.y, box.most.y) > ZENO_MAP_MOST_METRES)
        recipe->placement.rows[1][3] -= (box.least.y + box.most.y) / 2.0;
}

bool zeno_level_gather(zeno_level *level, const zeno_model *model, zeno_level_recipe *recipe, zeno_error *error)
{
    gatherer state = {.level = level, .model = model, .recipe = recipe, .welder = &level->solid};
    if (!zeno_model_walk(model, recipe, count_triangles, &state, error))
        return false;
    if (recipe->center && state.solid_count > 0)
        center(model, recipe, error);
    return zeno_model_walk(model, recipe, add_node, &state, error);
}
