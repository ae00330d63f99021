#include "system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 1024
};

void *system_load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL)
        fprintf(stderr, "%s\n", dlerror());
    return library;
}

system_function system_find(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    system_function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

void system_unload(void *library)
{
    dlclose(library);
}

bool system_is_loaded(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return library != NULL && dlclose(library) == 0;
}

static int count_image(struct dl_phdr_info *image, size_t size, void *count)
{
    (void)image, (void)size;
    ++*(size_t *)count;
    return 0;
}

system_holdings system_count_holdings(void)
{
    struct mallinfo2 heap = mallinfo2();
    system_holdings held = {.heap_bytes = heap.uordblks + heap.hblkhd};
    for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
        held.handles += fcntl(descriptor, F_GETFD) >= 0;
    dl_iterate_phdr(count_image, &held.images);
    return held;
}

void system_sleep_ms(unsigned duration)
{
    usleep(duration * 1000);
}
