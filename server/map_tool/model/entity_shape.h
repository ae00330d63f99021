/* Fits an entity's upright box, or its sphere, around a model's node. */
#ifndef ZENO_MAP_TOOL_MODEL_ENTITY_SHAPE_H
#define ZENO_MAP_TOOL_MODEL_ENTITY_SHAPE_H

#include "map/map.h"
#include "map_tool/model/walk.h"

/* Reads the pose's yaw, and moves its position to the centre. */
bool zeno_entity_shape_fit(const zeno_visit *at, const zeno_frame *frame, zeno_entity_shape kind, zeno_marker *pose,
                           zeno_vector *extent, zeno_error *error);

#endif
