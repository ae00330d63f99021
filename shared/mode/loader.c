#include "mode/loader.h"

#include <assert.h>
#include <stdalign.h>
#include <string.h>

#define SIZE_THROUGH(member) (offsetof(zeno_mode, member) + sizeof((zeno_mode){0}.member))

/* Where zeno_mode ended in each version. An older mode's struct stops there, and what follows it is not ours to read.
 */
static const size_t MODE_SIZES[] = {
    [1] = SIZE_THROUGH(map_failed),
    [2] = SIZE_THROUGH(hits),
};
static_assert(sizeof MODE_SIZES / sizeof *MODE_SIZES == ZENO_MODE_VERSION + 1, "each mode version needs its size");

bool zeno_mode_check_version(const zeno_mode *mode, zeno_error *error)
{
    if (mode->version == 0)
        return zeno_fail(error, "the mode's `version` is 0; set it to ZENO_MODE_VERSION");
    return mode->version <= ZENO_MODE_VERSION ||
           zeno_fail(error,
                     "the mode has version %u of the mode interface, and this server has %u; run it on a newer server, "
                     "or build it against this release's zeno/mode.h",
                     mode->version, ZENO_MODE_VERSION);
}

static bool copy_mode(zeno_mode_library *library, const zeno_mode *mode, zeno_error *error)
{
    assert(sizeof *mode - MODE_SIZES[ZENO_MODE_VERSION] < alignof(zeno_mode)); /* No member is left out. */
    if (!zeno_mode_check_version(mode, error))
        return false;
    library->mode = memcpy(&library->copy, mode, MODE_SIZES[mode->version]);
    return true;
}

static bool open_library(zeno_mode_library *library, const char *path, zeno_error *error)
{
    if (!zeno_shared_library_open(&library->file, path, ZENO_LIBRARY_MODE, error))
        return false;
    const zeno_mode *mode = ((const zeno_mode *(*)(void))library->file.entry)();
    if (mode == NULL)
        return zeno_fail(error, "its zeno_mode_entry returned NULL instead of a zeno_mode");
    return copy_mode(library, mode, error);
}

bool zeno_mode_library_open(zeno_mode_library *library, const char *path, zeno_error *error)
{
    *library = (zeno_mode_library){0};
    return open_library(library, path, error) || zeno_fail_at(error, "%s", path);
}

bool zeno_mode_library_adopt(zeno_mode_library *library, const zeno_mode *mode, zeno_error *error)
{
    *library = (zeno_mode_library){0};
    return copy_mode(library, mode, error);
}

void zeno_mode_library_close(zeno_mode_library *library)
{
    zeno_shared_library_close(&library->file);
    *library = (zeno_mode_library){0};
}
