/* Reads OBJ. Assimp would skip a line that it cannot read, which renumbers every later vertex, and would round the
 * coordinates of a far-off level. */
#ifndef ZENO_MAP_TOOL_FORMATS_OBJ_H
#define ZENO_MAP_TOOL_FORMATS_OBJ_H

#include "base/file.h"
#include "map_tool/model/model.h"

/* The text is UTF-8 and the model's own, and is cut up. A mistake is named with `path` and its line. */
bool zeno_obj_read(zeno_model *model, const char *path, zeno_file text, zeno_error *error);

#endif
