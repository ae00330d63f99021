#include "map_tool/model/level.h"

#include "sim/angle.h"

#include <string.h>

enum {
    MOST_DEPTH = 1000,
};

typedef struct gatherer {
    zeno_level *level;
    const zeno_model *model;
    zeno_level_recipe *recipe;
    zeno_error *error;
} gatherer;

/* A node, with what it inherits from those above it. */
typedef struct visit {
    const struct aiNode *node;
    zeno_frame frame; /* from the node to the map */
    unsigned depth;
    bool mirrored, included, excluded, in_spawn;
} visit;

static zeno_frame frame_of(const struct aiMatrix4x4 *m)
{
    return (zeno_frame){{{(double)m->a1, (double)m->a2, (double)m->a3, (double)m->a4},
                         {(double)m->b1, (double)m->b2, (double)m->b3, (double)m->b4},
                         {(double)m->c1, (double)m->c2, (double)m->c3, (double)m->c4}}};
}

static zeno_position point_of(const struct aiVector3D *vertex)
{
    return (zeno_position){(double)vertex->x, (double)vertex->y, (double)vertex->z};
}

static bool place(const visit *at, zeno_position local, zeno_position *placed, zeno_error *error)
{
    zeno_position point = *placed = zeno_frame_apply(&at->frame, local);
    if (!isfinite(point.x + point.y + point.z))
        return zeno_fail(error, "a coordinate is not a finite number");
    return fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z))) <= ZENO_MAP_MOST_METRES ||
           zeno_fail(error, "[%g, %g, %g] is past the limit of %d m along each axis; see --scale and --exclude",
                     point.x, point.y, point.z, ZENO_MAP_MOST_METRES);
}

static bool add_face(const gatherer *state, const visit *at, const struct aiMesh *mesh, const struct aiFace *face)
{
    zeno_polygon *polygon = &state->level->polygon;
    if (face->mNumIndices > ZENO_MOST_POLYGON_CORNERS)
        return zeno_fail(state->error, "a face has %u corners; the most is %d", face->mNumIndices,
                         ZENO_MOST_POLYGON_CORNERS);
    polygon->count = face->mNumIndices;
    polygon->next = 1;
    for (uint32_t i = 0; i < polygon->count; i++) {
        unsigned vertex = face->mIndices[at->mirrored ? (polygon->count - i) % polygon->count : i];
        if (vertex >= mesh->mNumVertices)
            return zeno_fail(state->error, "a face uses vertex %u of only %u", vertex, mesh->mNumVertices);
        if (!place(at, point_of(&mesh->mVertices[vertex]), &polygon->corners[i], state->error))
            return false;
    }
    while (polygon->count >= 3) {
        zeno_position triangle[3];
        zeno_polygon_clip(polygon, triangle);
        if (!zeno_welder_add(&state->level->solid, triangle, state->error))
            return false;
    }
    return true;
}

static bool add_mesh(const gatherer *state, const visit *at, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3)
            continue;
        if (at->excluded || !at->included)
            state->level->filtered_count += face->mNumIndices - 2;
        else if (at->in_spawn)
            state->level->placeholder_count += face->mNumIndices - 2;
        else if (!add_face(state, at, mesh, face))
            return false;
    }
    return true;
}

static const struct aiMesh *mesh_of(const gatherer *state, const visit *at, unsigned index)
{
    return state->model->scene->mMeshes[at->node->mMeshes[index]];
}

/* OBJ has no transforms, so a node stands at the middle of the bottom of its shape. */
static bool find_base(const gatherer *state, const visit *at, zeno_position *base)
{
    zeno_position least = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    zeno_position most = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (unsigned i = 0; i < at->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_of(state, at, i);
        for (unsigned j = 0; j < mesh->mNumVertices; j++) {
            zeno_position point;
            if (!place(at, point_of(&mesh->mVertices[j]), &point, state->error))
                return false;
            least = (zeno_position){fmin(least.x, point.x), fmin(least.y, point.y), fmin(least.z, point.z)};
            most = (zeno_position){fmax(most.x, point.x), fmax(most.y, point.y), fmax(most.z, point.z)};
        }
    }
    *base = (zeno_position){(least.x + most.x) / 2.0, least.y, (least.z + most.z) / 2.0};
    return true;
}

/* Tools disagree on which of a node's axes points ahead and which up, but not on which points to its right. */
static float yaw_of(const gatherer *state, const visit *at)
{
    const zeno_frame *placement = &state->recipe->placement;
    const double *axis = placement->rows[0];
    zeno_frame turn = at->frame;
    turn.rows[0][3] = turn.rows[2][3] = 0.0;
    zeno_position right = zeno_frame_apply(&turn, (zeno_position){axis[0], axis[1], axis[2]});
    double length = hypot(right.x, right.z);
    if (!isnormal(length))
        return 0.0f;
    if (at->mirrored != zeno_frame_mirrors(placement))
        length = -length;
    float yaw = zeno_yaw_of((float)(right.z / length), (float)(-right.x / length));
    return fmodf(roundf(yaw * 100.0f), 36000.0f) / 100.0f;
}

static bool find_pose(const gatherer *state, const visit *at, zeno_vector *position, float *yaw_degrees)
{
    zeno_position origin;
    if (state->model->format == ZENO_MODEL_OBJ ? !find_base(state, at, &origin)
                                               : !place(at, (zeno_position){0}, &origin, state->error))
        return false;
    *position = zeno_vector_add(zeno_position_offset((zeno_position){0}, origin), (zeno_vector){0}); /* No -0. */
    *yaw_degrees = yaw_of(state, at);
    return true;
}

static bool add_spawn(const gatherer *state, const visit *at)
{
    if (state->level->spawn_count == ZENO_MAP_MOST_SPAWNS)
        return zeno_fail(state->error, "a map holds at most %d spawns", ZENO_MAP_MOST_SPAWNS);
    zeno_spawn *spawn = &state->level->spawns[state->level->spawn_count++];
    return find_pose(state, at, &spawn->position, &spawn->yaw_degrees);
}

static bool add_marker(const gatherer *state, const visit *at)
{
    char name[2 * ZENO_MARKER_NAME_CAPACITY];
    zeno_node_copy_name(at->node, name, sizeof name);
    size_t length = strlen(name);
    if (length == 0)
        return true;
    if (length >= ZENO_MARKER_NAME_CAPACITY)
        return zeno_fail(state->error, "a marker's name holds at most %d bytes; rename or --exclude it",
                         ZENO_MARKER_NAME_CAPACITY - 1);
    if (state->level->marker_count == ZENO_MAP_MOST_MARKERS)
        return zeno_fail(state->error, "a map holds at most %d markers; see --exclude", ZENO_MAP_MOST_MARKERS);
    zeno_marker *marker = &state->level->markers[state->level->marker_count++];
    memcpy(marker->name, name, length + 1);
    return find_pose(state, at, &marker->position, &marker->yaw_degrees);
}

static bool is_empty(const gatherer *state, const visit *at)
{
    for (unsigned i = 0; i < at->node->mNumMeshes; i++)
        if (mesh_of(state, at, i)->mPrimitiveTypes & ~(unsigned)aiPrimitiveType_POINT)
            return false;
    return at->node->mNumChildren == 0 && !zeno_node_is_camera_or_light(at->node, state->model->scene);
}

static bool read_node(const gatherer *state, visit *at)
{
    const struct aiNode *node = at->node;
    zeno_level_recipe *recipe = state->recipe;
    at->included |= zeno_node_matches_any(node, &recipe->includes);
    at->excluded |= zeno_node_matches_any(node, &recipe->excludes);
    bool has_place = !at->excluded && (state->model->format != ZENO_MODEL_OBJ || node->mNumMeshes > 0);
    if (has_place && zeno_node_matches(node, recipe->spawn_pattern) &&
        !zeno_node_holds_match(node, recipe->spawn_pattern)) {
        at->in_spawn = true;
        if (!add_spawn(state, at))
            return false;
    } else if (has_place && is_empty(state, at) && !add_marker(state, at)) {
        return false;
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(state, at, mesh_of(state, at, i)))
            return false;
    return true;
}

static bool gather(const gatherer *state, const visit *parent, const struct aiNode *node)
{
    zeno_frame local = frame_of(&node->mTransformation);
    visit at = *parent;
    at.node = node;
    at.frame = zeno_frame_compose(&parent->frame, &local);
    at.mirrored = zeno_frame_mirrors(&at.frame);
    if (++at.depth > MOST_DEPTH)
        return zeno_fail(state->error, "nodes are nested more than %d deep", MOST_DEPTH);
    if (!read_node(state, &at)) {
        char name[2 * ZENO_MARKER_NAME_CAPACITY];
        zeno_node_copy_name(node, name, sizeof name);
        return name[0] != '\0' && zeno_fail_at(state->error, "node \"%s\"", name);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!gather(state, &at, node->mChildren[i]))
            return false;
    return true;
}

bool zeno_level_gather(zeno_level *level, const zeno_model *model, zeno_level_recipe *recipe, zeno_error *error)
{
    gatherer state = {level, model, recipe, error};
    visit above_root = {.frame = recipe->placement, .included = recipe->includes.flags.count == 0};
    return gather(&state, &above_root, model->scene->mRootNode);
}
