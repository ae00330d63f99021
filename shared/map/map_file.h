/* Maps in files. Both forms, JSON and binary, are accepted everywhere and told apart by their content. */
#ifndef ZENO_MAP_MAP_FILE_H
#define ZENO_MAP_MAP_FILE_H

#include "map/map.h"

#include <stdio.h>

/* The map may have no spawn point; a server needs one. */
zeno_map *zeno_map_load(const char *path, zeno_error *error);

/* Whether a file is meant as a map rather than a config. It may still fail to load. */
bool zeno_file_is_map(const char *path);

/* A few lines for a person: counts, bounds and hash. */
void zeno_map_write_summary(const zeno_map *map, FILE *stream);

#endif
