/* Makes a marker, an entity or a mover of a model's node, with the properties that its author attached. */
#ifndef ZENO_MAP_TOOL_MODEL_MARKERS_H
#define ZENO_MAP_TOOL_MODEL_MARKERS_H

#include "map/marker_list.h"
#include "map_tool/model/walk.h"

/* `pose` holds the node's position and yaw. The name is the node's. */
bool zeno_node_add_marker(zeno_marker_list *list, const zeno_model_node *node, zeno_marker pose, zeno_error *error);

/* The entity encloses the node's shape as `frame` places it. A node with no shape reaches 1 along each of its axes. */
bool zeno_node_add_entity(zeno_marker_list *list, const zeno_visit *at, const zeno_frame *frame, zeno_marker pose,
                          zeno_error *error);

/* The geometry is in the frame of `pose`, and is taken over as by zeno_mover_read. */
bool zeno_node_add_mover(zeno_marker_list *list, const zeno_model_node *node, zeno_marker pose, zeno_geometry *geometry,
                         zeno_error *error);

#endif
