#include "player/map_cache.h"

#include "base/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_absolute(const char *path)
{
    return path != NULL && path[0] == '/';
}

static bool name_folder(char path[PATH_MAX])
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (is_absolute(cache))
        return snprintf(path, PATH_MAX, "%s/zeno/maps", cache) < PATH_MAX;
    return is_absolute(home) && snprintf(path, PATH_MAX, "%s/.cache/zeno/maps", home) < PATH_MAX;
}

zeno_map_store *zeno_map_cache_open(void)
{
    char path[PATH_MAX];
    bool is_usable = name_folder(path) && zeno_make_directories(path, 0700) && access(path, W_OK | X_OK) == 0;
    return zeno_map_store_create(is_usable ? path : NULL);
}
