/* Sorts glTF's extensions into those that are read, those that cannot affect a surface, and the unknown rest. */
#ifndef ZENO_MAP_TOOL_GLTF_EXTENSIONS_H
#define ZENO_MAP_TOOL_GLTF_EXTENSIONS_H

#include "map_tool/gltf/document.h"

const cJSON *zeno_gltf_extension(const cJSON *object, const char *name);

/* The first unknown extension of the object, or NULL. */
const cJSON *zeno_gltf_unknown_extension(const cJSON *object);

/* Refuses an unknown extension of an object that geometry is read from. */
bool zeno_gltf_check_extensions(const zeno_gltf *gltf, const cJSON *object);
bool zeno_gltf_check_required_extensions(const zeno_gltf *gltf);

#endif
