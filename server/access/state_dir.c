#include "access/state_dir.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

bool zeno_state_dir_make(const char *directory, zeno_state_paths *paths, zeno_error *error)
{
    if (strlen(directory) >= ZENO_PATH_CAPACITY)
        return zeno_fail(error, "state_dir must be at most %d bytes long", ZENO_PATH_CAPACITY - 1);
    if (!zeno_make_directories(directory, 0700))
        return zeno_fail(error, "%s: cannot be made the state_dir: %s", directory, strerror(errno));
    snprintf(paths->key, sizeof paths->key, "%s/server.key", directory);
    snprintf(paths->bans, sizeof paths->bans, "%s/bans.json", directory);
    snprintf(paths->spent_tokens, sizeof paths->spent_tokens, "%s/spent_tokens", directory);
    snprintf(paths->lock, sizeof paths->lock, "%s/lock", directory);
    return true;
}

int zeno_state_dir_lock(const zeno_state_paths *paths, zeno_error *error)
{
    int descriptor = open(paths->lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    if (errno == EWOULDBLOCK)
        zeno_fail(error, "%s: another server is using this state_dir; give each server its own", paths->lock);
    else
        zeno_fail(error, "%s: cannot be written: %s; the server must be able to write in its state_dir", paths->lock,
                  strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

bool zeno_state_file_settle(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int descriptor = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool settled = fsync(descriptor) == 0 || errno == EINVAL; /* Some file systems cannot sync a directory. */
    close(descriptor);
    return settled;
}

/* A file that is replaced has one name for its draft, so that crashes leave no heap of them. */
static int open_draft(const char *path, zeno_state_file_rule rule, char draft[PATH_MAX])
{
    bool replaces = rule == ZENO_STATE_FILE_REPLACES_OLD;
    errno = ENAMETOOLONG;
    if (snprintf(draft, PATH_MAX, replaces ? "%s.part" : "%s.part-XXXXXX", path) >= PATH_MAX)
        return -1;
    return replaces ? open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600)
                    : mkostemp(draft, O_CLOEXEC);
}

static bool fill(int descriptor, void (*print)(FILE *stream, const void *content), const void *content)
{
    FILE *stream = fdopen(descriptor, "w");
    if (stream == NULL) {
        close(descriptor);
        return false;
    }
    print(stream, content);
    bool filled = fflush(stream) == 0 && !ferror(stream) && fsync(descriptor) == 0;
    return fclose(stream) == 0 && filled;
}

static bool publish(const char *draft, const char *path, zeno_state_file_rule rule)
{
    if (rule == ZENO_STATE_FILE_REPLACES_OLD)
        return rename(draft, path) == 0;
    /* Some file systems have only one of these two. */
    return renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || errno == EEXIST ||
           link(draft, path) == 0 || errno == EEXIST;
}

bool zeno_state_file_write(const char *path, zeno_state_file_rule rule,
                           void (*print)(FILE *stream, const void *content), const void *content, zeno_error *error)
{
    char draft[PATH_MAX];
    int descriptor = open_draft(path, rule, draft);
    bool written = descriptor >= 0 && fill(descriptor, print, content) && publish(draft, path, rule) &&
                   zeno_state_file_settle(path);
    if (!written)
        zeno_fail(error, "%s: cannot be written: %s", path, strerror(errno));
    if (descriptor >= 0)
        unlink(draft);
    return written;
}
