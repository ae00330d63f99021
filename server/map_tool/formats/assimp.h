/* Reads a model through Assimp, which may log a loss and carry on. Such a model is refused. */
#ifndef ZENO_MAP_TOOL_FORMATS_ASSIMP_H
#define ZENO_MAP_TOOL_FORMATS_ASSIMP_H

#include "map_tool/formats/assimp_scene.h"
#include "map_tool/formats/model_files.h"

typedef struct zeno_assimp_job {
    zeno_skipped_names skipped; /* given by a caller that knows more of them than Assimp */
    bool is_fbx;
    const struct aiScene *scene;
    char loss[256];  /* the first that Assimp logged */
    char doubt[256]; /* the first warning that is a loss only if a mesh turns out to be missing */
} zeno_assimp_job;

bool zeno_assimp_read(zeno_model *model, zeno_model_file *file, zeno_assimp_job *job, zeno_error *error);

#endif
