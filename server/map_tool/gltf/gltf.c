#include "map_tool/gltf/gltf.h"

#include "map_tool/gltf/extensions.h"
#include "map_tool/gltf/meshes.h"
#include "map_tool/gltf/transforms.h"

/* What a node's entry holds once it is in the scene. */
typedef struct placed_node {
    zeno_frame frame; /* to the model's root; first, because a skin reads it */
    zeno_model_node *node;
} placed_node;

static bool read_children(const zeno_gltf *gltf, const cJSON *list, const placed_node *parent);

static bool mark_bones(const zeno_gltf *gltf)
{
    for (uint32_t i = 0; i < gltf->counts[ZENO_GLTF_SKINS]; i++) {
        const cJSON *joints = zeno_json_member(gltf->entries[ZENO_GLTF_SKINS][i].json, "joints");
        for (const cJSON *joint = joints ? joints->child : NULL; joint; joint = joint->next) {
            zeno_gltf_entry *bone = zeno_gltf_entry_at(gltf, ZENO_GLTF_NODES, joint);
            if (!bone)
                return false;
            bone->is_bone = true;
        }
    }
    return true;
}

static void describe(zeno_model *model, const zeno_gltf_entry *entry, zeno_model_node *node)
{
    bool is_light = zeno_gltf_extension(entry->json, "KHR_lights_punctual") != NULL;
    bool is_camera = zeno_json_member(entry->json, "camera") != NULL;
    model->skipped[ZENO_SKIPPED_BONE] += entry->is_bone;
    model->skipped[ZENO_SKIPPED_LIGHT] += is_light;
    model->skipped[ZENO_SKIPPED_CAMERA] += is_camera;
    node->is_skipped = entry->is_bone || is_light || is_camera;
    node->name = zeno_gltf_text(entry->json, "name");
    cJSON *extras = cJSON_GetObjectItemCaseSensitive(entry->json, "extras");
    node->extras = cJSON_IsNull(extras) ? NULL : extras;
    const cJSON *unknown = zeno_gltf_unknown_extension(entry->json);
    node->unknown_extension = unknown ? unknown->string : NULL;
}

static bool read_node(const zeno_gltf *gltf, const cJSON *reference, const placed_node *parent)
{
    zeno_gltf_entry *entry = zeno_gltf_entry_at(gltf, ZENO_GLTF_NODES, reference);
    if (!entry)
        return false;
    if (entry->is_open)
        return zeno_json_fail(&gltf->json, reference, "is recursive: a node may not hold itself");
    zeno_model_node *node = zeno_model_add_node(gltf->model, parent->node, gltf->error);
    if (!node)
        return zeno_gltf_fail(gltf);
    describe(gltf->model, entry, node);
    if (!entry->decoded)
        entry->decoded = zeno_gltf_allocate(gltf, 1, sizeof(placed_node));
    placed_node *placed = entry->decoded;
    if (!placed || !zeno_gltf_read_transforms(gltf, entry->json, node) ||
        (zeno_json_member(entry->json, "mesh") && !zeno_gltf_read_shape(gltf, entry->json, &node->shape)))
        return false;
    *placed = (placed_node){zeno_frame_compose(&parent->frame, &node->frame), node};
    entry->is_open = true;
    bool read = read_children(gltf, zeno_json_member(entry->json, "children"), placed);
    entry->is_open = false;
    return read;
}

static bool read_children(const zeno_gltf *gltf, const cJSON *list, const placed_node *parent)
{
    uint32_t count = 0;
    if (!zeno_json_list(&gltf->json, list, UINT32_MAX, &count))
        return false;
    for (const cJSON *child = list ? list->child : NULL; child; child = child->next)
        if (!read_node(gltf, child, parent))
            return false;
    return true;
}

static bool read_scene(const zeno_gltf *gltf)
{
    if (gltf->counts[ZENO_GLTF_SCENES] == 0)
        return zeno_fail(gltf->error, "%s: the model has no scene", gltf->json.path);
    const zeno_gltf_entry *scene =
        zeno_gltf_entry_at(gltf, ZENO_GLTF_SCENES, zeno_json_member(gltf->json.root, "scene"));
    placed_node root = {zeno_frame_scaling(1.0, 1.0, 1.0), zeno_model_add_node(gltf->model, NULL, gltf->error)};
    return scene && root.node && read_children(gltf, zeno_json_member(scene->json, "nodes"), &root);
}

static bool read_skins(const zeno_gltf *gltf)
{
    for (uint32_t i = 0; i < gltf->counts[ZENO_GLTF_NODES]; i++) {
        const zeno_gltf_entry *entry = &gltf->entries[ZENO_GLTF_NODES][i];
        const placed_node *placed = entry->decoded;
        if (placed && zeno_json_member(entry->json, "skin") &&
            !zeno_gltf_read_skin(gltf, entry->json, &placed->frame, placed->node))
            return false;
    }
    return true;
}

bool zeno_gltf_read(zeno_model *model, const char *path, zeno_file content, bool is_glb, bool *is_version_1,
                    zeno_error *error)
{
    zeno_gltf gltf = {.model = model, .error = error};
    if (!zeno_gltf_open(&gltf, path, content, is_glb, is_version_1) || !zeno_gltf_check_required_extensions(&gltf) ||
        !mark_bones(&gltf) || !read_scene(&gltf) || !read_skins(&gltf))
        return false;
    for (uint32_t i = 0; i < gltf.counts[ZENO_GLTF_MESHES]; i++)
        model->skipped[ZENO_SKIPPED_OUTSIDE_SCENE] += !gltf.entries[ZENO_GLTF_MESHES][i].is_used;
    return true;
}
