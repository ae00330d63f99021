#include "map_tool/gltf/transforms.h"

#include "map_tool/gltf/accessors.h"
#include "map_tool/gltf/extensions.h"

#include <float.h>
#include <math.h>

enum {
    TRANSLATION,
    ROTATION,
    SCALE,
    PARTS,
};

static const struct {
    const char *key, *attribute;
    size_t width;
    double neutral[4];
} PART[PARTS] = {{"translation", "TRANSLATION", 3, {0}},
                 {"rotation", "ROTATION", 4, {0, 0, 0, 1}},
                 {"scale", "SCALE", 3, {1, 1, 1}}};

/* All but the translation is in floats, as glTF means it. The order of the arithmetic decides a map's hash. */
static zeno_frame frame_of_parts(const double *const parts[PARTS])
{
    float x = (float)parts[ROTATION][0];
    float y = (float)parts[ROTATION][1];
    float z = (float)parts[ROTATION][2];
    float w = (float)parts[ROTATION][3];
    const float turn[3][3] = {{1.0f - 2.0f * (y * y + z * z), 2.0f * (x * y - z * w), 2.0f * (x * z + y * w)},
                              {2.0f * (x * y + z * w), 1.0f - 2.0f * (x * x + z * z), 2.0f * (y * z - x * w)},
                              {2.0f * (x * z - y * w), 2.0f * (y * z + x * w), 1.0f - 2.0f * (x * x + y * y)}};
    zeno_frame frame;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            frame.rows[row][column] = (double)(turn[row][column] * (float)parts[SCALE][column]);
        frame.rows[row][3] = parts[TRANSLATION][row];
    }
    return frame;
}

static zeno_frame frame_of_matrix(const double columns[16])
{
    zeno_frame frame;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            frame.rows[row][column] = (double)(float)columns[4 * column + row];
        frame.rows[row][3] = columns[12 + row];
    }
    return frame;
}

static bool read_frame(const zeno_gltf *gltf, const cJSON *json, zeno_frame *frame)
{
    double numbers[16];
    const cJSON *matrix = zeno_json_member(json, "matrix");
    if (matrix) {
        if (!zeno_json_numbers(&gltf->json, matrix, 16, (double)FLT_MAX, numbers))
            return false;
        *frame = frame_of_matrix(numbers);
        return true;
    }
    const double *parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        const cJSON *given = zeno_json_member(json, PART[i].key);
        if (!zeno_json_numbers(&gltf->json, given, (int)PART[i].width, (double)FLT_MAX, numbers + 4 * i))
            return false;
        parts[i] = given ? numbers + 4 * i : PART[i].neutral;
    }
    *frame = frame_of_parts(parts);
    return true;
}

static bool read_instances(const zeno_gltf *gltf, const cJSON *attributes, zeno_model_node *node)
{
    /* All attributes have one count, and the only one may be of the author's own making. */
    const zeno_gltf_entry *first = zeno_gltf_entry_at(gltf, ZENO_GLTF_ACCESSORS, attributes->child);
    if (!first || !zeno_json_require(&gltf->json, first->json, "count") ||
        !zeno_gltf_whole(gltf, first->json, "count", &node->instance_count))
        return false;
    uint32_t count = node->instance_count;
    if (!zeno_model_count_nodes(gltf->model, count, gltf->error))
        return zeno_gltf_fail(gltf);
    zeno_gltf_numbers lists[PARTS] = {0};
    for (size_t i = 0; i < PARTS; i++) {
        if (!zeno_json_member(attributes, PART[i].attribute))
            continue;
        if (!zeno_gltf_accessor(gltf, attributes, PART[i].attribute, PART[i].width, &lists[i]))
            return false;
        if (lists[i].count != count)
            return zeno_json_fail(&gltf->json, attributes, "has lists of both %u and %zu instances", count,
                                  lists[i].count);
    }
    zeno_frame *frames = zeno_gltf_allocate(gltf, count, sizeof *frames);
    for (size_t instance = 0; frames && instance < count; instance++) {
        const double *parts[PARTS];
        for (size_t i = 0; i < PARTS; i++)
            parts[i] = lists[i].values ? lists[i].values + instance * PART[i].width : PART[i].neutral;
        frames[instance] = frame_of_parts(parts);
    }
    node->instances = frames;
    return frames != NULL;
}

bool zeno_gltf_read_transforms(const zeno_gltf *gltf, const cJSON *json, zeno_model_node *node)
{
    const cJSON *attributes = zeno_json_member(zeno_gltf_extension(json, "EXT_mesh_gpu_instancing"), "attributes");
    return read_frame(gltf, json, &node->frame) &&
           (!attributes || !attributes->child || read_instances(gltf, attributes, node));
}

static bool are_alike(const zeno_frame *a, const zeno_frame *b)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (fabs(a->rows[row][column] - b->rows[row][column]) > 1e-5)
                return false;
    return true;
}

/* A skinned mesh follows its bones, not its node, and a quantised one even gets its scale from them. It is taken in
 * the pose that it was bound in, where the first bone holds it. */
bool zeno_gltf_read_skin(const zeno_gltf *gltf, const cJSON *json, const zeno_frame *frame, zeno_model_node *node)
{
    const zeno_gltf_entry *skin = zeno_gltf_follow(gltf, ZENO_GLTF_SKINS, json, "skin");
    if (!skin)
        return false;
    const cJSON *first = cJSON_GetArrayItem(zeno_json_member(skin->json, "joints"), 0);
    const zeno_gltf_entry *bone = first ? zeno_gltf_entry_at(gltf, ZENO_GLTF_NODES, first) : NULL;
    if (!bone || !bone->decoded)
        return true;
    zeno_gltf_numbers matrices = {0};
    if (zeno_json_member(skin->json, "inverseBindMatrices") &&
        !zeno_gltf_accessor(gltf, skin->json, "inverseBindMatrices", 16, &matrices))
        return false;
    zeno_frame binding = matrices.count > 0 ? frame_of_matrix(matrices.values) : zeno_frame_scaling(1.0, 1.0, 1.0);
    zeno_frame *held = zeno_gltf_allocate(gltf, 1, sizeof *held);
    if (!held)
        return false;
    *held = zeno_frame_compose(bone->decoded, &binding);
    node->skin = are_alike(held, frame) ? NULL : held;
    return true;
}
