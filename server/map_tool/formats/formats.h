/* Reads a model in the format that its name's ending gives. */
#ifndef ZENO_MAP_TOOL_FORMATS_FORMATS_H
#define ZENO_MAP_TOOL_FORMATS_FORMATS_H

#include "map_tool/model/model.h"

/* If a library crashes on the file, says so and ends the process as for any bad input. */
bool zeno_model_open(zeno_model *model, const char *path, zeno_error *error);

#endif
