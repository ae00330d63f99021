/* A 3D model, read by Assimp, with the axes and the unit that its file declares. */
#ifndef ZENO_MAP_TOOL_MODEL_MODEL_H
#define ZENO_MAP_TOOL_MODEL_MODEL_H

#include "base/error.h"
#include "map_tool/model/frame.h"

#include <assimp/scene.h>

typedef enum zeno_model_format {
    ZENO_MODEL_OBJ,
    ZENO_MODEL_GLTF,
    ZENO_MODEL_GLB,
    ZENO_MODEL_FBX,
    ZENO_MODEL_FORMAT_COUNT,
} zeno_model_format;

typedef struct zeno_model {
    const struct aiScene *scene;
    zeno_model_format format;
    zeno_frame axes; /* turns the file's axes into a map's */
    double metres_per_unit;
} zeno_model;

/* If Assimp crashes on the file, says so and ends the process as for any bad input. */
bool zeno_model_open(zeno_model *model, const char *path, zeno_error *error);

void zeno_model_close(zeno_model *model);

#endif
