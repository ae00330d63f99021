#include "replay/recording_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct own_file {
    zeno_recording_origin origin;
    uint64_t size;
} own_file;

void zeno_code_origin(zeno_stream *stream, zeno_recording_origin *origin)
{
    origin->run = zeno_code_word(stream, origin->run);
    origin->part = zeno_code_bits(stream, origin->part, 32);
    zeno_code_text(stream, origin->file_name, sizeof origin->file_name);
}

static struct flock lock_of(uint64_t run, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)run, .l_len = 1};
}

int zeno_recording_folder_claim(const char *folder, uint64_t run)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct flock lock = lock_of(run, F_RDLCK);
    if (descriptor < 0 || fcntl(descriptor, F_OFD_SETLK, &lock) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static bool has_ended(int folder, uint64_t run)
{
    struct flock lock = lock_of(run, F_WRLCK);
    return fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type == F_UNLCK;
}

/* Whether it is a plain file that a server of this name made, and that still has the name that it was given. */
static bool read_own_file(int folder, const char *name, const char *server_name, own_file *file)
{
    struct stat status;
    const char *extension = strrchr(name, '.');
    if (extension == NULL || strcmp(extension, ".zrec") != 0 ||
        fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    uint8_t start[512];
    ssize_t size = read(descriptor, start, sizeof start);
    close(descriptor);

    zeno_chunk_reader reader;
    zeno_recording_header heading;
    zeno_error ignored;
    zeno_chunk_source source = {.bytes = start, .size = size > 0 ? (size_t)size : 0};
    bool is_recording = zeno_chunk_reader_open(&reader, source, &heading, &ignored);
    zeno_stream stream = zeno_stream_reader(reader.payload, is_recording ? reader.size : 0);
    *file = (own_file){.size = (uint64_t)status.st_size};
    zeno_code_heading(&stream, &heading);
    zeno_code_origin(&stream, &file->origin);
    zeno_chunk_reader_close(&reader);
    return !stream.failed && strcmp(heading.server_name, server_name) == 0 && strcmp(file->origin.file_name, name) == 0;
}

/* The caller frees the list. One that memory cuts short only makes for fewer removals. */
static own_file *list_own_files(DIR *folder, const char *server_name, const zeno_recording_origin *current,
                                size_t *count)
{
    own_file *files = NULL;
    size_t capacity = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        own_file file;
        if (!read_own_file(dirfd(folder), entry->d_name, server_name, &file))
            continue;
        bool is_of_this_run = file.origin.run == current->run;
        if (is_of_this_run ? file.origin.part >= current->part : !has_ended(dirfd(folder), file.origin.run))
            continue;
        /* This run is the newest, even if the clock has been set back. */
        if (is_of_this_run)
            file.origin.run = UINT64_MAX;
        if (*count == capacity) {
            capacity = 2 * capacity + 64;
            own_file *grown = realloc(files, capacity * sizeof *grown);
            if (grown == NULL)
                break;
            files = grown;
        }
        files[(*count)++] = file;
    }
    return files;
}

static int newest_first(const void *first, const void *second)
{
    const zeno_recording_origin *a = &((const own_file *)first)->origin;
    const zeno_recording_origin *b = &((const own_file *)second)->origin;
    if (a->run != b->run)
        return a->run < b->run ? 1 : -1;
    return (a->part < b->part) - (a->part > b->part);
}

void zeno_recording_folder_trim(const char *folder, const char *server_name, const zeno_recording_origin *current,
                                uint64_t most_bytes, const zeno_logger *logger)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        zeno_log(logger, ZENO_LOG_ERROR, "cannot look for old recordings in %s: %s", folder, strerror(errno));
        return;
    }
    size_t count = 0;
    own_file *files = list_own_files(listing, server_name, current, &count);
    if (count > 0)
        qsort(files, count, sizeof *files, newest_first);

    uint64_t total_bytes = 0;
    size_t removed = 0;
    int failure = 0;
    for (size_t i = 0; i < count; i++) {
        total_bytes += files[i].size;
        if (total_bytes <= most_bytes)
            continue;
        if (unlinkat(dirfd(listing), files[i].origin.file_name, 0) == 0)
            removed++;
        else if (errno != ENOENT)
            failure = errno;
    }
    if (removed > 0)
        zeno_log(logger, ZENO_LOG_INFO, "old recordings removed from %s: %zu", folder, removed);
    if (failure != 0)
        zeno_log(logger, ZENO_LOG_ERROR, "cannot remove an old recording from %s: %s", folder, strerror(failure));
    free(files);
    closedir(listing);
}
