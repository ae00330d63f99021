#include "player/map_cache.h"

#include "base/file_system.h"
#include "program/process.h"

#include <string.h>

#define SUBFOLDER "/zeno/maps"

zeno_map_store *zeno_map_cache_open(void)
{
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    if (!zeno_user_cache_folder(path, sizeof path - sizeof SUBFOLDER))
        return zeno_map_store_create(NULL);
    memcpy(path + strlen(path), SUBFOLDER, sizeof SUBFOLDER);
    return zeno_map_store_create(zeno_make_directories(path, 0700) && zeno_path_is_writable(path) ? path : NULL);
}
