#include "library/platform/platform.h"

#include <string.h>

#define MOST_REMOVED_AT_ONCE 256

static bool join(char path[ZENO_SYSTEM_PATH_CAPACITY], const char *directory, const char *name)
{
    int length = snprintf(path, ZENO_SYSTEM_PATH_CAPACITY, "%s/%s", directory, name);
    return length > 0 && length < ZENO_SYSTEM_PATH_CAPACITY;
}

void zeno_platform_expect_file(const char *directory, const char *name)
{
    (void)directory, (void)name;
}

bool zeno_platform_read_file(const char *directory, const char *name, size_t most_bytes, zeno_file *file)
{
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    zeno_error ignored;
    return join(path, directory, name) && zeno_file_read(path, most_bytes, file, &ignored);
}

bool zeno_platform_write_file(const char *directory, const char *name, const uint8_t *bytes, size_t size)
{
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    char draft[ZENO_SYSTEM_PATH_CAPACITY];
    if (!join(path, directory, name) || !join(draft, directory, "partial-XXXXXX") ||
        !zeno_make_directories(directory, 0700))
        return false;
    FILE *stream = zeno_file_create_unique(draft);
    if (stream == NULL)
        return false;
    bool written = fwrite(bytes, 1, size, stream) == size;
    if (fclose(stream) == 0 && written && zeno_file_replace(draft, path))
        return true;
    zeno_file_remove(draft);
    return false;
}

typedef struct survey {
    const char *directory;
    const char *model;
    uint64_t total_bytes;
    int64_t oldest_time;
    char oldest[ZENO_SYSTEM_PATH_CAPACITY];
} survey;

static void count_file(void *context, const char *name)
{
    survey *found = context;
    const char *extension = strrchr(found->model, '.');
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    zeno_path_status status;
    if (strlen(name) != strlen(found->model) || strcmp(name + (extension - found->model), extension) != 0 ||
        !join(path, found->directory, name) || !zeno_path_get_status(path, &status) || status.size == 0)
        return;
    if (found->total_bytes == 0 || status.modified < found->oldest_time) {
        found->oldest_time = status.modified;
        memcpy(found->oldest, path, strlen(path) + 1);
    }
    found->total_bytes += status.size;
}

void zeno_platform_trim_directory(const char *directory, const char *model, uint64_t most_bytes)
{
    for (int i = 0; i < MOST_REMOVED_AT_ONCE; i++) {
        survey found = {.directory = directory, .model = model};
        if (!zeno_list_directory(directory, count_file, &found) || found.total_bytes <= most_bytes ||
            !zeno_file_remove(found.oldest))
            return;
    }
}
