#include "mode/loader.h"

#include <assert.h>
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define ENTRY_NAME "zeno_mode_entry"

#define SIZE_THROUGH(member) (offsetof(zeno_mode, member) + sizeof((zeno_mode){0}.member))

/* Where zeno_mode ended in each version. An older mode's struct stops there, and what follows it is not ours to read.
 */
static const size_t MODE_SIZES[] = {
    [1] = SIZE_THROUGH(map_failed),
    [2] = SIZE_THROUGH(spectator_message),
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

/* dlopen would wait for ever on a pipe, and crash on a library whose copying was cut short. */
static bool check_file(const char *path, zeno_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return zeno_fail(error, "it is not a file; a game mode is a shared library, such as mode.so");
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return zeno_fail(error, "cannot read the game mode: %s", strerror(errno));
    Elf64_Ehdr header;
    bool is_elf = fread(&header, sizeof header, 1, file) == 1 && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    fclose(file);
    if (!is_elf)
        return zeno_fail(error, "it is not a shared library; build the game mode with `cc -shared -fPIC`");
    bool is_whole = header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shoff <= (uint64_t)status.st_size;
    return is_whole || zeno_fail(error, "the file is cut short; copy or build it again");
}

static bool open_library(zeno_mode_library *library, const char *path, zeno_error *error)
{
    char whole_path[PATH_MAX];
    if (realpath(path, whole_path) == NULL)
        return zeno_fail(error, "cannot read the game mode: %s", strerror(errno));
    if (!check_file(whole_path, error))
        return false;
    library->handle = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle == NULL)
        return zeno_fail(error, "cannot load the game mode: %s", dlerror());

    void *symbol = dlsym(library->handle, ENTRY_NAME);
    if (symbol == NULL)
        return zeno_fail(error, "it is not a game mode, as it does not define " ENTRY_NAME " from zeno/mode.h");
    const zeno_mode *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry); /* ISO C has no cast for it. */
    const zeno_mode *mode = entry();
    if (mode == NULL)
        return zeno_fail(error, "its " ENTRY_NAME " returned NULL instead of a zeno_mode");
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
    if (library->handle != NULL)
        dlclose(library->handle);
    *library = (zeno_mode_library){0};
}
