/* Rewrites an OBJ file as the few statements that give its shape. Assimp skips a line that it cannot read, which
 * renumbers every later vertex, and it forgets an object's name at the object's first group. */
#ifndef ZENO_MAP_TOOL_MODEL_OBJ_TEXT_H
#define ZENO_MAP_TOOL_MODEL_OBJ_TEXT_H

#include "base/file.h"

/* Stands between the object's name and the group's in the name of a node. */
#define ZENO_OBJ_NAME_SEPARATOR "\x1F"

/* Replaces the file's UTF-8 text. A mistake is named with `path` and its line. */
bool zeno_obj_clean(const char *path, zeno_file *file, zeno_error *error);

#endif
