#include "bench/map_loading.h"

#include "bench/stopwatch.h"
#include "map/map_file.h"

#include <errno.h>
#include <string.h>

static bool write_map(const zeno_triangle_mesh *mesh, FILE *file, zeno_error *error)
{
    zeno_map *map = zeno_map_create(mesh, NULL, 0, NULL, 0, error);
    if (map == NULL)
        return false;
    bool written = (fwrite(map->bytes, 1, map->size, file) == map->size && fflush(file) == 0) ||
                   zeno_fail(error, "cannot write a temporary map: %s", strerror(errno));
    zeno_map_destroy(map);
    return written;
}

bool time_map_loading(const zeno_triangle_mesh *mesh, uint32_t runs, double *seconds, zeno_error *error)
{
    FILE *file = tmpfile();
    if (file == NULL)
        return zeno_fail(error, "cannot make a temporary map: %s", strerror(errno));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));

    bool loaded = write_map(mesh, file, error);
    for (uint32_t run = 0; loaded && run < runs; run++) {
        double start = stopwatch_nanoseconds();
        zeno_map *map = zeno_map_load(path, error);
        seconds[run] = (stopwatch_nanoseconds() - start) / 1e9;
        loaded = map != NULL;
        zeno_map_destroy(map);
    }
    fclose(file);
    return loaded;
}
