/* Finds a file that a model names, by a path or by a URI with % escapes. */
#ifndef ZENO_MAP_TOOL_MODEL_LINKED_FILE_H
#define ZENO_MAP_TOOL_MODEL_LINKED_FILE_H

#include "base/file.h"

/* `origin` is as for zeno_file_resolve. Only a regular file will do, since a pipe or a device might never end. */
bool zeno_linked_file_find(const char *origin, const char *link, char path[ZENO_PATH_CAPACITY], size_t *size);

#endif
