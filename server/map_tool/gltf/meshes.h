/* Turns glTF's meshes into triangles: lists, strips and fans, plain or compressed by Draco, with their morph targets
 * at the weights that they rest at. */
#ifndef ZENO_MAP_TOOL_GLTF_MESHES_H
#define ZENO_MAP_TOOL_GLTF_MESHES_H

#include "map_tool/gltf/document.h"

/* Reads the mesh that the node names. */
bool zeno_gltf_read_shape(const zeno_gltf *gltf, const cJSON *node, zeno_model_shape *shape);

#endif
