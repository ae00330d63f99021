/* The axes and the unit that an FBX file declares. The other formats are always Y up and in metres. */
#ifndef ZENO_MAP_TOOL_MODEL_FBX_SETTINGS_H
#define ZENO_MAP_TOOL_MODEL_FBX_SETTINGS_H

#include "map_tool/model/model.h"

/* Leaves the model's axes alone if those declared make no sense. */
void zeno_fbx_read_settings(zeno_model *model);

#endif
