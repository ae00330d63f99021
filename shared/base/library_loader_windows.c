#include "base/library_loader.h"

#include "base/path_windows.h"

#include <errno.h>
#include <string.h>
#include <windows.h>

const char ZENO_LIBRARY_EXTENSION[] = ".dll";

bool zeno_library_load(zeno_shared_library *library, const char *path, size_t size, const zeno_library_words *kind,
                       zeno_error *error)
{
    (void)size;
    /* Windows would add .dll, and so load another file. */
    if (strchr(path + zeno_path_folder_length(path), '.') == NULL)
        return zeno_fail(error, "its name has no extension; a %s is a DLL, such as %s.dll", kind->noun, kind->name);
    zeno_wide_path wide;
    if (!zeno_path_widen(path, &wide))
        return zeno_fail(error, "cannot read the %s: %s", kind->noun, strerror(errno));
    /* Otherwise Windows answers a bad file with a dialog, and waits. */
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    library->handle = LoadLibraryExW(wide.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    DWORD cause = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (library->handle != NULL)
        return true;
    if (cause == ERROR_BAD_EXE_FORMAT)
        return zeno_fail(error, "it is not a whole 64-bit DLL; build the %s for Windows with %s", kind->noun,
                         kind->builder);
    return zeno_fail(error, "cannot load the %s%s: Windows error %lu", kind->noun,
                     cause == ERROR_MOD_NOT_FOUND ? " or a DLL that it needs" : "", cause);
}

zeno_library_function zeno_library_find(const zeno_shared_library *library, const char *name)
{
    return (zeno_library_function)GetProcAddress(library->handle, name);
}

void zeno_library_unload(zeno_shared_library *library)
{
    FreeLibrary(library->handle);
}
