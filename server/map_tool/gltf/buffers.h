/* The bytes of glTF's buffer views, from the GLB, a data URI or another file, with meshopt's compression undone. */
#ifndef ZENO_MAP_TOOL_GLTF_BUFFERS_H
#define ZENO_MAP_TOOL_GLTF_BUFFERS_H

#include "map_tool/gltf/document.h"

/* The decoded view that the object's "bufferView" names. */
const zeno_gltf_entry *zeno_gltf_view(const zeno_gltf *gltf, const cJSON *object);

#endif
