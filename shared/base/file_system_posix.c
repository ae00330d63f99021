#include "base/file_system.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static_assert(ZENO_SYSTEM_PATH_CAPACITY >= PATH_MAX, "realpath may fill PATH_MAX bytes");

bool zeno_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

size_t zeno_path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash - path) + 1 : 0;
}

bool zeno_path_find(const char *path, char result[ZENO_SYSTEM_PATH_CAPACITY])
{
    return realpath(path, result) != NULL;
}

bool zeno_path_get_status(const char *path, zeno_path_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = (zeno_path_status){.is_file = S_ISREG(found.st_mode),
                                 .is_directory = S_ISDIR(found.st_mode),
                                 .size = (uint64_t)found.st_size,
                                 .modified = found.st_mtime};
    return true;
}

bool zeno_path_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

bool zeno_make_directories(const char *path, unsigned permissions)
{
    char partial[PATH_MAX];
    if ((size_t)snprintf(partial, sizeof partial, "%s/", path) >= sizeof partial) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(partial + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, permissions) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    /* The last slash makes this fail for anything but a directory. */
    struct stat status;
    return stat(path[0] != '\0' ? partial : path, &status) == 0;
}

bool zeno_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context)
{
    DIR *listing = opendir(path);
    if (listing == NULL)
        return false;
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing))
        visit(context, entry->d_name);
    closedir(listing);
    return true;
}

FILE *zeno_file_open(const char *path, char mode)
{
    return fopen(path, (const char[]){mode, 'e', '\0'});
}

FILE *zeno_file_create_unique(char *path)
{
    int descriptor = mkostemp(path, O_CLOEXEC);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (descriptor >= 0 && stream == NULL) {
        close(descriptor);
        unlink(path);
    }
    return stream;
}

void zeno_file_copy_permissions(FILE *stream, const char *model)
{
    struct stat status;
    if (stat(model, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        status.st_mode = 0666 & ~mask;
    }
    fchmod(fileno(stream), status.st_mode & 0777);
}

bool zeno_file_sync(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

bool zeno_file_replace(const char *source, const char *target)
{
    return rename(source, target) == 0;
}

bool zeno_file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool zeno_errno_means_no_room(int cause)
{
    return cause == EFBIG || cause == ENOSPC || cause == EDQUOT;
}

bool zeno_memory_stream_open(zeno_memory_stream *memory)
{
    *memory = (zeno_memory_stream){0};
    memory->stream = open_memstream(&memory->bytes, &memory->size);
    return memory->stream != NULL;
}

bool zeno_memory_stream_close(zeno_memory_stream *memory)
{
    return memory->stream != NULL && fclose(memory->stream) == 0;
}
