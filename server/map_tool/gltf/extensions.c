#include "map_tool/gltf/extensions.h"

#include "program/flags.h"

#include <fnmatch.h>
#include <string.h>

enum {
    MOST_REQUIRED = 256,
};

/* clang-format off */
static const char *const KNOWN[] = {
    /* These are read. */
    "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_meshopt_compression",
    "KHR_draco_mesh_compression",
    /* These give looks, sound, behaviour or labels. */
    "*_material*", "*_texture*", "*_light*", "*_technique*", "*_audio*", "*_animation*", "*_camera*", "*_metadata*",
    "*_xmp*", "*_features", "*_outline", "KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability",
    "KHR_interactivity", "MOZ_hubs_components", "AGI_articulations", "VRM*", "GODOT_single_root",
    /* These add another form of a mesh that is there in full. */
    "MSFT_lod", "EXT_mesh_manifold", "FB_ngon_encoding",
};
/* clang-format on */

static bool is_known(const char *name)
{
    for (size_t i = 0; i < ZENO_ROWS(KNOWN); i++)
        if (fnmatch(KNOWN[i], name, 0) == 0)
            return true;
    return false;
}

const cJSON *zeno_gltf_extension(const cJSON *object, const char *name)
{
    return zeno_json_member(zeno_json_member(object, "extensions"), name);
}

const cJSON *zeno_gltf_unknown_extension(const cJSON *object)
{
    const cJSON *all = zeno_json_member(object, "extensions");
    for (const cJSON *extension = cJSON_IsObject(all) ? all->child : NULL; extension; extension = extension->next)
        if (!is_known(extension->string))
            return extension;
    return NULL;
}

bool zeno_gltf_check_extensions(const zeno_gltf *gltf, const cJSON *object)
{
    const cJSON *unknown = zeno_gltf_unknown_extension(object);
    return !unknown ||
           zeno_json_fail(&gltf->json, unknown, "is not supported: %.100s may hold a surface", unknown->string);
}

static bool is_used_within(const cJSON *node, const char *name)
{
    for (const cJSON *child = node ? node->child : NULL; child; child = child->next)
        if (zeno_gltf_extension(child, name) || is_used_within(child, name))
            return true;
    return false;
}

/* If such an extension is also on a node or a mesh, it is refused there. */
static bool is_for_looks(const zeno_gltf *gltf, const char *name)
{
    static const char *const lists[] = {"materials", "textures", "images", "samplers", "cameras", "animations"};
    for (size_t i = 0; i < ZENO_ROWS(lists); i++)
        if (is_used_within(zeno_json_member(gltf->json.root, lists[i]), name))
            return true;
    return false;
}

bool zeno_gltf_check_required_extensions(const zeno_gltf *gltf)
{
    const cJSON *required = zeno_json_member(gltf->json.root, "extensionsRequired");
    uint32_t count = 0;
    if (!zeno_json_list(&gltf->json, required, MOST_REQUIRED, &count))
        return false;
    for (const cJSON *item = required ? required->child : NULL; item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (!name)
            return zeno_json_refuse(&gltf->json, item, "a name");
        if (!is_known(name) && !is_for_looks(gltf, name))
            return zeno_json_fail(&gltf->json, item, "is %.100s, which is not supported and may hold a surface", name);
    }
    return true;
}
