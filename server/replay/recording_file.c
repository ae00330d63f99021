#include "replay/recording_file.h"

#include "base/file.h"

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

static bool create_in_folder(zeno_recording_file *file, const char *folder, const char *slash, time_t now)
{
    snprintf(file->folder, sizeof file->folder, "%s%s", folder, slash);
    char moment[32];
    struct tm parts;
    strftime(moment, sizeof moment, "%Y-%m-%dT%H-%M-%SZ", gmtime_r(&now, &parts));
    snprintf(file->path, sizeof file->path, "%s%s%s.zrec", folder, slash, moment);
    if (!zeno_make_directories(folder, 0777))
        return false;
    for (int number = 2; !create(file); number++) {
        if (errno != EEXIST || number > MOST_FILES_IN_A_SECOND)
            return false;
        snprintf(file->path, sizeof file->path, "%s%s%s_%d.zrec", folder, slash, moment, number);
    }
    return true;
}

bool zeno_recording_target_is_folder(const char *target)
{
    struct stat status;
    const char *slash = strrchr(target, '/');
    return (slash != NULL && slash[1] == '\0') || (stat(target, &status) == 0 && S_ISDIR(status.st_mode));
}

bool zeno_recording_file_create(zeno_recording_file *file, const char *target, time_t now, zeno_error *error)
{
    *file = (zeno_recording_file){.descriptor = -1};
    snprintf(file->path, sizeof file->path, "%s", target);
    const char *name = strrchr(target, '/') != NULL ? strrchr(target, '/') + 1 : target;
    if (strcmp(name, "-") == 0)
        return zeno_fail(error, "cannot record to stdout; name a new file or a folder");

    bool is_folder = zeno_recording_target_is_folder(target);
    if (is_folder ? create_in_folder(file, target, name[0] == '\0' ? "" : "/", now) : create(file))
        return true;
    file->disk_is_full = errno == ENOSPC || errno == EDQUOT;
    if (errno == EEXIST)
        return zeno_fail(error, "%s exists, and a recording never replaces a file; name a new one, or a folder",
                         file->path);
    return zeno_fail(error, "cannot record to %s: %s", file->path, strerror(errno));
}
