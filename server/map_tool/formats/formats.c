#include "map_tool/formats/formats.h"

#include "map_tool/formats/assimp.h"
#include "map_tool/formats/fbx.h"
#include "map_tool/formats/obj.h"
#include "map_tool/formats/other_formats.h"
#include "map_tool/gltf/gltf.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is(const char *ending, const char *wanted)
{
    return strcasecmp(ending, wanted) == 0;
}

static bool prepare(const char *ending, zeno_file *content, zeno_error *error)
{
    static const char lfs[] = "version https://git-lfs";
    if (content->size == 0)
        return zeno_fail(error, "the file is empty");
    if (strncmp(content->bytes, lfs, strlen(lfs)) == 0)
        return zeno_fail(error, "this is a Git LFS pointer, not the model; run `git lfs pull`");
    bool is_text = is(ending, ".obj") || is(ending, ".gltf") || is(ending, ".dae") ||
                   (is(ending, ".fbx") && !zeno_fbx_is_binary(content));
    is_text |= strncmp(content->bytes, "\xEF\xBB\xBF", 3) == 0;
    return !is_text || zeno_file_convert_to_utf8(content, error);
}

static bool read_content(zeno_model *model, const char *ending, zeno_model_file *file, zeno_error *error)
{
    if (is(ending, ".obj"))
        return zeno_obj_read(model, file->path, file->content, error);
    if (is(ending, ".fbx"))
        return zeno_fbx_read(model, file, error) || zeno_fail_at(error, "%s", file->path);
    bool is_glb = is(ending, ".glb") || is(ending, ".vrm");
    if (!is_glb && !is(ending, ".gltf"))
        return zeno_other_format_read(model, ending, file, error);
    bool is_version_1 = false;
    if (zeno_gltf_read(model, file->path, file->content, is_glb, &is_version_1, error))
        return true;
    return is_version_1 &&
           (zeno_assimp_read(model, file, &(zeno_assimp_job){0}, error) || zeno_fail_at(error, "%s", file->path));
}

bool zeno_model_open(zeno_model *model, const char *path, zeno_error *error)
{
    *model = (zeno_model){.axes = zeno_frame_scaling(1.0, 1.0, 1.0), .metres_per_unit = 1.0};
    const char *ending = strrchr(path, '.');
    if (!ending || !(is(ending, ".vrm") || aiIsExtensionSupported(ending)))
        return zeno_fail(error,
                         "%s: a model's name must end in .obj, .gltf, .glb or .fbx, or as another format that "
                         "Assimp reads, such as .dae, .ply, .stl or .3ds",
                         path);
    zeno_model_file file = {.path = path};
    if (!zeno_file_read(path, ZENO_MODEL_MOST_FILE_BYTES, &file.content, error))
        return false;
    bool opened = prepare(ending, &file.content, error) || zeno_fail_at(error, "%s", path);
    opened = zeno_model_adopt(model, file.content.bytes, 0, free, error) && opened &&
             read_content(model, ending, &file, error);
    if (!opened)
        zeno_model_close(model);
    return opened;
}
