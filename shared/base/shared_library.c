#include "base/shared_library.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FLAGS (RTLD_NOW | RTLD_LOCAL)

typedef struct kind_words {
    const char *noun, *name, *entry, *builder;
} kind_words;

static const kind_words KINDS[] = {
    [ZENO_LIBRARY_MODE] = {"game mode", "mode", "zeno_mode_entry", "`cc -shared -fPIC`"},
    [ZENO_LIBRARY_STEP] = {"step", "step", "zeno_step_entry", "CMake's zeno_add_step"},
};

/* Opening a pipe would wait for ever. */
static bool copy_file(const char *path, int copy, const kind_words *kind, zeno_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return zeno_fail(error, "it is not a file; a %s is a shared library, such as %s.so", kind->noun, kind->name);
    if (status.st_size > ZENO_SHARED_LIBRARY_MOST_BYTES)
        return zeno_fail(error, "it is too large; a %s may have %d bytes", kind->noun, ZENO_SHARED_LIBRARY_MOST_BYTES);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_copied = file >= 0 && sendfile(copy, file, NULL, (size_t)status.st_size) >= 0;
    if (!is_copied)
        zeno_fail(error, "cannot read the %s: %s", kind->noun, strerror(errno));
    if (file >= 0)
        close(file);
    return is_copied;
}

/* dlopen would crash on a library whose copying was cut short. */
static bool check_copy(int copy, const kind_words *kind, zeno_error *error)
{
    Elf64_Ehdr header;
    if (pread(copy, &header, sizeof header, 0) != sizeof header || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return zeno_fail(error, "it is not a shared library; build the %s with %s", kind->noun, kind->builder);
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

static bool load(zeno_shared_library *library, const char *path, const kind_words *kind, zeno_error *error)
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

static bool find_entry(zeno_shared_library *library, const kind_words *kind, zeno_error *error)
{
    void *symbol = dlsym(library->handle, kind->entry);
    memcpy(&library->entry, &symbol, sizeof symbol); /* ISO C has no cast for it. */
    if (symbol != NULL)
        return true;
    const kind_words *other = &KINDS[kind == &KINDS[ZENO_LIBRARY_MODE] ? ZENO_LIBRARY_STEP : ZENO_LIBRARY_MODE];
    if (dlsym(library->handle, other->entry) != NULL)
        return zeno_fail(error, "it is a %s, not a %s; give it to the server as --%s", other->noun, kind->noun,
                         other->name);
    return zeno_fail(error, "it is not a %s, as it does not define %s from zeno/%s.h", kind->noun, kind->entry,
                     kind->name);
}

bool zeno_shared_library_open(zeno_shared_library *library, const char *path, zeno_library_kind kind, zeno_error *error)
{
    const kind_words *words = &KINDS[kind];
    *library = (zeno_shared_library){0};
    char whole_path[PATH_MAX];
    if (realpath(path, whole_path) == NULL)
        return zeno_fail(error, "cannot read the %s: %s", words->noun, strerror(errno));
    library->copy = memfd_create(words->name, MFD_CLOEXEC);
    if (library->copy < 0)
        return zeno_fail(error, "cannot copy the %s into memory: %s", words->noun, strerror(errno));
    if (copy_file(whole_path, library->copy, words, error) && check_copy(library->copy, words, error) &&
        load(library, whole_path, words, error))
        return find_entry(library, words, error);
    close(library->copy);
    return false;
}

void zeno_shared_library_close(zeno_shared_library *library)
{
    if (library->handle == NULL)
        return;
    dlclose(library->handle);
    /* Some libraries never unload. Such a one keeps its descriptor, or the next copy would be taken for it by name. */
    if (open_copy(library->copy, RTLD_LAZY | RTLD_NOLOAD) == NULL)
        close(library->copy);
    *library = (zeno_shared_library){0};
}
