#include "program/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, int cause, zeno_error *error)
{
    return zeno_fail(error, "%s: cannot be written: %s", path, strerror(cause));
}

static bool is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* Renaming over a device, a pipe or a file that the shell has opened for us would remove it. */
static bool must_be_written_in_place(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    return !S_ISREG(status.st_mode) || strcmp(path, "/dev/stderr") == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

/* Follows links, also to the folder of a file that does not exist yet. Sets errno when it fails. */
static bool resolve(const char *path, char target[PATH_MAX])
{
    if (realpath(path, target) != NULL)
        return true;
    size_t length = strlen(path);
    if (errno != ENOENT || length == 0 || length >= PATH_MAX || path[length - 1] == '/')
        return false;
    char copy[PATH_MAX];
    memcpy(copy, path, length + 1);
    if (realpath(dirname(copy), target) == NULL)
        return false;
    const char *slash = strrchr(path, '/');
    size_t used = strlen(target);
    int added = snprintf(target + used, PATH_MAX - used, "/%s", slash != NULL ? slash + 1 : path);
    errno = ENAMETOOLONG;
    return (size_t)added < PATH_MAX - used;
}

static mode_t mode_for(const char *target)
{
    struct stat status;
    if (stat(target, &status) == 0)
        return status.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_draft(zeno_output *output, zeno_error *error)
{
    if (!resolve(output->path, output->target))
        return cannot_write(output->path, errno, error);
    snprintf(output->draft, sizeof output->draft, "%s.part-XXXXXX", output->target);
    int descriptor = mkostemp(output->draft, O_CLOEXEC);
    if (descriptor < 0)
        return cannot_write(output->path, errno, error);
    fchmod(descriptor, mode_for(output->target));
    output->stream = fdopen(descriptor, "w");
    if (output->stream != NULL)
        return true;
    cannot_write(output->path, errno, error);
    close(descriptor);
    unlink(output->draft);
    return false;
}

bool zeno_output_check(const char *path, const char *const *others, size_t other_count, zeno_error *error)
{
    if (path == NULL || is_stdout(path))
        return true;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return cannot_write(path, EISDIR, error);
    if (exists && access(path, W_OK) != 0)
        return cannot_write(path, errno, error);
    if (must_be_written_in_place(path))
        return true;

    zeno_output trial = {.path = path};
    if (!open_draft(&trial, error))
        return false;
    fclose(trial.stream);
    unlink(trial.draft);
    for (size_t i = 0; i < other_count; i++) {
        char other[PATH_MAX];
        if (others[i] != NULL && resolve(others[i], other) && strcmp(other, trial.target) == 0)
            return zeno_fail(error, "%s: this run also uses that file for something else; choose another", path);
    }
    return true;
}

bool zeno_output_open(zeno_output *output, const char *path, zeno_output_kind kind, zeno_error *error)
{
    *output = (zeno_output){.path = path};
    if (is_stdout(path))
        output->stream = stdout;
    else if (must_be_written_in_place(path))
        output->stream = fopen(path, "ae");
    else if (kind == ZENO_OUTPUT_GROWING)
        output->stream = fopen(path, "we");
    else
        return open_draft(output, error);
    return output->stream != NULL || cannot_write(path, errno, error);
}

/* Returns the first error number, or 0. */
static int finish_stream(FILE *stream, bool to_disk)
{
    /* A stream does not keep the cause of an earlier failure, but errno may still hold it. */
    int earlier_cause = errno == EFBIG || errno == ENOSPC || errno == EDQUOT ? errno : EIO;
    int cause = 0;
    if (fflush(stream) != 0 || (to_disk && fsync(fileno(stream)) != 0))
        cause = errno;
    else if (ferror(stream))
        cause = earlier_cause;
    if (stream != stdout && fclose(stream) != 0 && cause == 0)
        cause = errno;
    return cause;
}

bool zeno_output_close(zeno_output *output, zeno_error *error)
{
    bool drafted = output->draft[0] != '\0';
    int cause = finish_stream(output->stream, drafted);
    output->stream = NULL;
    if (drafted && cause == 0 && rename(output->draft, output->target) != 0)
        cause = errno;
    if (drafted && cause != 0)
        unlink(output->draft);
    return cause == 0 || cannot_write(output->path, cause, error);
}
