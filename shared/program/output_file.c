#include "program/output_file.h"

#include <errno.h>
#include <string.h>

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
    zeno_path_status status;
    if (!zeno_path_get_status(path, &status))
        return false;
    return !status.is_file || strcmp(path, "/dev/stderr") == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

/* Follows links, also to the folder of a file that does not exist yet. Sets errno when it fails. */
static bool resolve(const char *path, char target[ZENO_SYSTEM_PATH_CAPACITY])
{
    if (zeno_path_find(path, target))
        return true;
    size_t folder_length = zeno_path_folder_length(path);
    if (errno != ENOENT || path[folder_length] == '\0' || strlen(path) >= ZENO_SYSTEM_PATH_CAPACITY)
        return false;
    char folder[ZENO_SYSTEM_PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length, path);
    if (!zeno_path_find(folder, target))
        return false;
    size_t used = strlen(target);
    int added = snprintf(target + used, ZENO_SYSTEM_PATH_CAPACITY - used, "/%s", path + folder_length);
    errno = ENAMETOOLONG;
    return (size_t)added < ZENO_SYSTEM_PATH_CAPACITY - used;
}

static bool open_draft(zeno_output *output, zeno_error *error)
{
    if (!resolve(output->path, output->target))
        return cannot_write(output->path, errno, error);
    snprintf(output->draft, sizeof output->draft, "%s.part-XXXXXX", output->target);
    output->stream = zeno_file_create_unique(output->draft);
    if (output->stream == NULL)
        return cannot_write(output->path, errno, error);
    zeno_file_copy_permissions(output->stream, output->target);
    return true;
}

bool zeno_output_check(const char *path, const char *const *others, size_t other_count, zeno_error *error)
{
    if (path == NULL || is_stdout(path))
        return true;
    zeno_path_status status;
    bool exists = zeno_path_get_status(path, &status);
    if (exists && status.is_directory)
        return cannot_write(path, EISDIR, error);
    if (exists && !zeno_path_is_writable(path))
        return cannot_write(path, errno, error);
    if (must_be_written_in_place(path))
        return true;

    zeno_output trial = {.path = path};
    if (!open_draft(&trial, error))
        return false;
    fclose(trial.stream);
    zeno_file_remove(trial.draft);
    for (size_t i = 0; i < other_count; i++) {
        char other[ZENO_SYSTEM_PATH_CAPACITY];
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
        output->stream = zeno_file_open(path, 'a');
    else if (kind == ZENO_OUTPUT_GROWING)
        output->stream = zeno_file_open(path, 'w');
    else
        return open_draft(output, error);
    return output->stream != NULL || cannot_write(path, errno, error);
}

/* Returns the first error number, or 0. */
static int finish_stream(FILE *stream, bool to_disk)
{
    /* A stream does not keep the cause of an earlier failure, but errno may still hold it. */
    int earlier_cause = zeno_errno_means_no_room(errno) ? errno : EIO;
    int cause = 0;
    if (fflush(stream) != 0 || (to_disk && !zeno_file_sync(stream)))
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
    if (drafted && cause == 0 && !zeno_file_replace(output->draft, output->target))
        cause = errno;
    if (drafted && cause != 0)
        zeno_file_remove(output->draft);
    return cause == 0 || cannot_write(output->path, cause, error);
}
