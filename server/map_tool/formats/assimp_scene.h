/* Turns the scene that Assimp has read into a model. */
#ifndef ZENO_MAP_TOOL_FORMATS_ASSIMP_SCENE_H
#define ZENO_MAP_TOOL_FORMATS_ASSIMP_SCENE_H

#include "map_tool/model/model.h"

#include <assimp/scene.h>

/* Assimp tells which nodes are bones, lights or cameras only by their names. */
typedef struct zeno_skipped_name {
    const char *name;
    zeno_skipped kind;
} zeno_skipped_name;

typedef struct zeno_skipped_names {
    zeno_skipped_name *items;
    size_t count;
} zeno_skipped_names;

/* The scene outlives the model. If `skipped` has no list, it gets the one that the scene gives. */
bool zeno_assimp_convert(zeno_model *model, const struct aiScene *scene, zeno_skipped_names *skipped,
                         zeno_error *error);

#endif
