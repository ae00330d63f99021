#include "player/map_cache.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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

static bool make_folder(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
    return access(path, W_OK | X_OK) == 0;
}

zeno_map_store *zeno_map_cache_open(void)
{
    char path[PATH_MAX];
    return zeno_map_store_create(name_folder(path) && make_folder(path) ? path : NULL);
}
