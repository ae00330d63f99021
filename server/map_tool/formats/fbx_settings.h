/* The axes and the unit that an FBX file declares. */
#ifndef ZENO_MAP_TOOL_FORMATS_FBX_SETTINGS_H
#define ZENO_MAP_TOOL_FORMATS_FBX_SETTINGS_H

#include "map_tool/model/model.h"

#include <assimp/scene.h>

/* Leaves the model's axes alone if those declared make no sense. */
void zeno_fbx_read_settings(zeno_model *model, const struct aiScene *scene);

#endif
