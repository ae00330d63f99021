/* Reads the geometry of glTF 2, with the extensions for quantisation, instancing, meshopt and Draco. */
#ifndef ZENO_MAP_TOOL_GLTF_GLTF_H
#define ZENO_MAP_TOOL_GLTF_GLTF_H

#include "base/file.h"
#include "map_tool/model/model.h"

/* The content is the model's own. Version 1 is another format: it fails, and sets `is_version_1`. */
bool zeno_gltf_read(zeno_model *model, const char *path, zeno_file content, bool is_glb, bool *is_version_1,
                    zeno_error *error);

#endif
