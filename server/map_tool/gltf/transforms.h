/* Where glTF puts a node, its instances, and a mesh that has a skin. */
#ifndef ZENO_MAP_TOOL_GLTF_TRANSFORMS_H
#define ZENO_MAP_TOOL_GLTF_TRANSFORMS_H

#include "map_tool/gltf/document.h"

/* Gives the node its frame and its instances. */
bool zeno_gltf_read_transforms(const zeno_gltf *gltf, const cJSON *json, zeno_model_node *node);

/* Call it once every node's entry has its frame in the model. `frame` is this node's. */
bool zeno_gltf_read_skin(const zeno_gltf *gltf, const cJSON *json, const zeno_frame *frame, zeno_model_node *node);

#endif
