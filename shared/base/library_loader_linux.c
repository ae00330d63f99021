/* Loads a copy in memory, so that a running server's file may be overwritten, and loaded again. */
#include "base/library_loader.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define OPEN_FLAGS (RTLD_NOW | RTLD_LOCAL)

const char ZENO_LIBRARY_EXTENSION[] = ".so";

static bool copy_file(const char *path, size_t size, int copy, const zeno_library_words *kind, zeno_error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_copied = file >= 0 && sendfile(copy, file, NULL, size) >= 0;
    if (!is_copied)
        zeno_fail(error, "cannot read the %s: %s", kind->noun, strerror(errno));
    if (file >= 0)
        close(file);
    return is_copied;
}

/* dlopen would crash on a library whose copying was cut short. */
static bool check_copy(int copy, const zeno_library_words *kind, zeno_error *error)
{
    Elf64_Ehdr header;
    if (pread(copy, &header, sizeof header, 0) != sizeof header || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return zeno_fail(error, "it is not a shared library for Linux; build the %s with %s", kind->noun,
                         kind->builder);
    bool is_whole = header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shoff <= (uint64_t)lseek(copy, 0, SEEK_END);
    return is_whole || zeno_fail(error, "the file is cut short; copy or build it again");
}

/* The name holds the process's number, so that a debugger finds the same file by it. */
static void *open_copy(int copy, int flags)
{
    char process[16] = "";
    char name[64];
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return NULL;
    (void)snprintf(name, sizeof name, "/proc/%s/fd/%d", process, copy);
    return dlopen(name, flags);
}

/* Some libraries never unload, and a new copy must not be taken for one of them by its name. */
static int move_to_unused_name(int copy)
{
    for (void *namesake; copy >= 0 && (namesake = open_copy(copy, RTLD_LAZY | RTLD_NOLOAD)) != NULL;) {
        dlclose(namesake);
        int moved = fcntl(copy, F_DUPFD_CLOEXEC, copy + 1);
        close(copy);
        copy = moved;
    }
    return copy;
}

static bool load(zeno_shared_library *library, const char *path, const zeno_library_words *kind, zeno_error *error)
{
    library->handle = open_copy(library->copy, OPEN_FLAGS);
    if (library->handle != NULL)
        return true;

    /* The copy cannot find libraries by $ORIGIN, but shares those that the original has loaded. */
    void *original = dlopen(path, OPEN_FLAGS);
    if (original == NULL)
        return zeno_fail(error, "cannot load the %s: %s", kind->noun, dlerror());
    library->handle = open_copy(library->copy, OPEN_FLAGS);
    if (library->handle != NULL)
        dlclose(original);
    else
        library->handle = original; /* This system has no /proc, or runs no code from memory. */
    return true;
}

bool zeno_library_load(zeno_shared_library *library, const char *path, size_t size, const zeno_library_words *kind,
                       zeno_error *error)
{
    library->copy = move_to_unused_name(memfd_create(kind->name, MFD_CLOEXEC));
    if (library->copy < 0)
        return zeno_fail(error, "cannot copy the %s into memory: %s", kind->noun, strerror(errno));
    if (copy_file(path, size, library->copy, kind, error) && check_copy(library->copy, kind, error) &&
        load(library, path, kind, error))
        return true;
    close(library->copy);
    return false;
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
    close(library->copy);
}
