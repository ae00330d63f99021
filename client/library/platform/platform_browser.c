/* A page has no threads, and cannot wait for its storage. So background work runs in a later task of the page, once the
 * file that it expects has been fetched. client/web/src/host.ts supplies the imports. There is one directory. */
#include "library/platform/background.h"
#include "library/platform/platform.h"

#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("platform"), import_name(name)))

IMPORT("run_later") void zeno_browser_run_later(void (*work)(void *context), void *context);
IMPORT("expect_file") void zeno_browser_expect_file(const char *name);
IMPORT("file_size") int32_t zeno_browser_file_size(void); /* of the expected file; -1 if it is missing */
IMPORT("copy_file") void zeno_browser_copy_file(char *bytes);
IMPORT("write_file") void zeno_browser_write_file(const char *name, const uint8_t *bytes, size_t size);
IMPORT("trim_files") void zeno_browser_trim_files(double most_bytes);
void zeno_browser_run(void (*work)(void *context), void *context);

void zeno_browser_run(void (*work)(void *context), void *context)
{
    work(context);
}

bool zeno_background_start(void (*work)(void *context), void *context)
{
    zeno_browser_run_later(work, context);
    return true;
}

void zeno_platform_expect_file(const char *directory, const char *name)
{
    (void)directory;
    zeno_browser_expect_file(name);
}

bool zeno_platform_read_file(const char *directory, const char *name, size_t most_bytes, zeno_file *file)
{
    (void)directory, (void)name;
    int32_t size = zeno_browser_file_size();
    char *bytes = size >= 0 && (size_t)size <= most_bytes ? calloc((size_t)size + 1, 1) : NULL;
    if (bytes == NULL)
        return false;
    zeno_browser_copy_file(bytes);
    *file = (zeno_file){.bytes = bytes, .size = (size_t)size};
    return true;
}

bool zeno_platform_write_file(const char *directory, const char *name, const uint8_t *bytes, size_t size)
{
    (void)directory;
    zeno_browser_write_file(name, bytes, size);
    return true;
}

void zeno_platform_trim_directory(const char *directory, const char *model, uint64_t most_bytes)
{
    (void)directory, (void)model;
    zeno_browser_trim_files((double)most_bytes);
}
