/* Gives an FBX model's nodes their user properties, in the form of glTF's extras. Assimp mixes these with the format's
 * own properties, rounds their numbers and drops some types, so they are read from the file. */
#ifndef ZENO_MAP_TOOL_FORMATS_FBX_PROPERTIES_H
#define ZENO_MAP_TOOL_FORMATS_FBX_PROPERTIES_H

#include "base/file.h"
#include "map_tool/model/model.h"

/* The file has at most `object_count` objects. */
bool zeno_fbx_read_properties(zeno_model *model, const zeno_file *file, size_t object_count, zeno_error *error);

#endif
