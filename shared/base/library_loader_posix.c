#include "base/library_loader.h"

#include <dlfcn.h>
#include <string.h>

const char ZENO_LIBRARY_EXTENSION[] = ".so";

bool zeno_library_load(zeno_shared_library *library, const char *path, size_t size, const zeno_library_words *kind,
                       zeno_error *error)
{
    (void)size;
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return library->handle != NULL || zeno_fail(error, "cannot load the %s: %s", kind->noun, dlerror());
}

zeno_library_function zeno_library_find(const zeno_shared_library *library, const char *name)
{
    void *symbol = dlsym(library->handle, name);
    zeno_library_function function;
    memcpy(&function, &symbol, sizeof function); /* ISO C has no cast for it. */
    return function;
}

void zeno_library_unload(zeno_shared_library *library)
{
    dlclose(library->handle);
}
