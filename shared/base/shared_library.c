#include "base/shared_library.h"

#include "base/file_system.h"
#include "base/library_loader.h"

#include <errno.h>
#include <string.h>

static const zeno_library_words KINDS[] = {
    [ZENO_LIBRARY_MODE] = {"game mode", "mode", "zeno_mode_entry", "`cc -shared -fPIC`"},
    [ZENO_LIBRARY_STEP] = {"step", "step", "zeno_step_entry", "CMake's zeno_add_step"},
};

static bool find_entry(zeno_shared_library *library, const zeno_library_words *kind, zeno_error *error)
{
    library->entry = zeno_library_find(library, kind->entry);
    if (library->entry != NULL)
        return true;
    const zeno_library_words *other = &KINDS[kind == &KINDS[ZENO_LIBRARY_MODE] ? ZENO_LIBRARY_STEP : ZENO_LIBRARY_MODE];
    if (zeno_library_find(library, other->entry) != NULL)
        return zeno_fail(error, "it is a %s, not a %s; give it to the server as --%s", other->noun, kind->noun,
                         other->name);
    return zeno_fail(error, "it is not a %s, as it does not define %s from zeno/%s.h", kind->noun, kind->entry,
                     kind->name);
}

bool zeno_shared_library_open(zeno_shared_library *library, const char *path, zeno_library_kind kind, zeno_error *error)
{
    const zeno_library_words *words = &KINDS[kind];
    *library = (zeno_shared_library){0};
    char whole_path[ZENO_SYSTEM_PATH_CAPACITY];
    if (!zeno_path_find(path, whole_path))
        return zeno_fail(error, "cannot read the %s: %s", words->noun, strerror(errno));
    /* Opening a pipe would wait for ever. */
    zeno_path_status status;
    if (!zeno_path_get_status(whole_path, &status) || !status.is_file)
        return zeno_fail(error, "it is not a file; a %s is a shared library, such as %s%s", words->noun, words->name,
                         ZENO_LIBRARY_EXTENSION);
    if (status.size > ZENO_SHARED_LIBRARY_MOST_BYTES)
        return zeno_fail(error, "it is too large; a %s may have %d bytes", words->noun, ZENO_SHARED_LIBRARY_MOST_BYTES);
    return zeno_library_load(library, whole_path, (size_t)status.size, words, error) &&
           find_entry(library, words, error);
}

void zeno_shared_library_close(zeno_shared_library *library)
{
    if (library->handle != NULL)
        zeno_library_unload(library);
    *library = (zeno_shared_library){0};
}
