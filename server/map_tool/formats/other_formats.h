/* Reads the formats other than OBJ, glTF and FBX through Assimp, after refusing what it would drop without a word. */
#ifndef ZENO_MAP_TOOL_FORMATS_OTHER_FORMATS_H
#define ZENO_MAP_TOOL_FORMATS_OTHER_FORMATS_H

#include "map_tool/formats/model_files.h"
#include "map_tool/model/model.h"

/* `ending` is that of the file's name, such as ".dae". */
bool zeno_other_format_read(zeno_model *model, const char *ending, zeno_model_file *file, zeno_error *error);

#endif
