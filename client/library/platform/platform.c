#include "library/platform/platform.h"

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MOST_REMOVED_AT_ONCE 256

zeno_nanoseconds zeno_platform_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * ZENO_SECOND + time.tv_nsec;
}

void zeno_platform_sleep(zeno_nanoseconds duration)
{
    nanosleep(&(struct timespec){duration / ZENO_SECOND, duration % ZENO_SECOND}, NULL);
}

bool zeno_platform_start_thread(void *(*run)(void *context), void *context)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

static bool join(char path[PATH_MAX], const char *directory, const char *name)
{
    int length = snprintf(path, PATH_MAX, "%s/%s", directory, name);
    return length > 0 && length < PATH_MAX;
}

bool zeno_platform_read_file(const char *directory, const char *name, size_t most_bytes, zeno_file *file)
{
    char path[PATH_MAX];
    zeno_error ignored;
    return join(path, directory, name) && zeno_file_read(path, most_bytes, file, &ignored);
}

bool zeno_platform_write_file(const char *directory, const char *name, const uint8_t *bytes, size_t size)
{
    char path[PATH_MAX];
    char draft[PATH_MAX];
    if (!join(path, directory, name) || !join(draft, directory, "partial-XXXXXX") ||
        !zeno_make_directories(directory, 0700))
        return false;
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    bool written = write(descriptor, bytes, size) == (ssize_t)size;
    if (close(descriptor) == 0 && written && rename(draft, path) == 0)
        return true;
    unlink(draft);
    return false;
}

/* Returns the bytes that the matching files take. */
static uint64_t find_oldest(DIR *listing, const char *model, char oldest[NAME_MAX + 1])
{
    const char *extension = strrchr(model, '.');
    uint64_t total = 0;
    time_t oldest_time = 0;
    rewinddir(listing);
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        struct stat status;
        if (strlen(entry->d_name) != strlen(model) || strcmp(entry->d_name + (extension - model), extension) != 0 ||
            fstatat(dirfd(listing), entry->d_name, &status, 0) != 0 || status.st_size == 0)
            continue;
        if (total == 0 || status.st_mtime < oldest_time) {
            oldest_time = status.st_mtime;
            memcpy(oldest, entry->d_name, strlen(model) + 1);
        }
        total += (uint64_t)status.st_size;
    }
    return total;
}

void zeno_platform_trim_directory(const char *directory, const char *model, uint64_t most_bytes)
{
    DIR *listing = opendir(directory);
    if (listing == NULL)
        return;
    char oldest[NAME_MAX + 1];
    for (int i = 0; i < MOST_REMOVED_AT_ONCE && find_oldest(listing, model, oldest) > most_bytes; i++)
        unlinkat(dirfd(listing), oldest, 0);
    closedir(listing);
}
