#include "replay/recording_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_FILES_IN_A_SECOND = 1000
};

static bool create(zeno_recording_file *file)
{
    file->descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0;
}

/* Makes each folder that the path names before a slash. */
static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

static bool create_in_folder(zeno_recording_file *file, const char *folder, const char *slash, time_t now)
{
    char moment[32];
    struct tm parts;
    strftime(moment, sizeof moment, "%Y-%m-%dT%H-%M-%SZ", gmtime_r(&now, &parts));
    snprintf(file->path, sizeof file->path, "%s%s%s.zrec", folder, slash, moment);
    if (!make_folders(file->path))
        return false;
    for (int number = 2; !create(file); number++) {
        if (errno != EEXIST || number > MOST_FILES_IN_A_SECOND)
            return false;
        snprintf(file->path, sizeof file->path, "%s%s%s_%d.zrec", folder, slash, moment, number);
    }
    return true;
}

bool zeno_recording_file_create(zeno_recording_file *file, const char *place, time_t now, zeno_error *error)
{
    *file = (zeno_recording_file){.descriptor = -1};
    snprintf(file->path, sizeof file->path, "%s", place);
    const char *name = strrchr(place, '/') != NULL ? strrchr(place, '/') + 1 : place;
    if (strcmp(name, "-") == 0)
        return zeno_fail(error, "cannot record to stdout; name a new file or a folder");

    struct stat status;
    bool is_folder = name[0] == '\0' || (stat(place, &status) == 0 && S_ISDIR(status.st_mode));
    if (is_folder ? create_in_folder(file, place, name[0] == '\0' ? "" : "/", now) : create(file))
        return true;
    file->disk_is_full = errno == ENOSPC || errno == EDQUOT;
    if (errno == EEXIST)
        return zeno_fail(error, "%s exists, and a recording never replaces a file; name a new one, or a folder",
                         file->path);
    return zeno_fail(error, "cannot record to %s: %s", file->path, strerror(errno));
}
