/* The files that Assimp may read: the model from memory, where its text has been cleaned, and the buffers that it
 * names from disk. */
#ifndef ZENO_MAP_TOOL_FORMATS_MODEL_FILES_H
#define ZENO_MAP_TOOL_FORMATS_MODEL_FILES_H

#include "base/file.h"

#include <assimp/cfileio.h>

typedef struct zeno_model_file {
    const char *path;
    zeno_file content;
} zeno_model_file;

/* `model` outlives the result. */
struct aiFileIO zeno_model_files(zeno_model_file *model);

#endif
