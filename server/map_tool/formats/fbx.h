/* Reads FBX through Assimp, and accounts for every object in the file: each is read, skipped or refused. */
#ifndef ZENO_MAP_TOOL_FORMATS_FBX_H
#define ZENO_MAP_TOOL_FORMATS_FBX_H

#include "map_tool/formats/fbx_objects.h"
#include "map_tool/formats/model_files.h"
#include "map_tool/model/model.h"

/* Changes the file's content. */
bool zeno_fbx_read(zeno_model *model, zeno_model_file *file, zeno_error *error);

#endif
