/* The maps that an admin may choose from. Only another thread touches the disk. */
#include "admin/routes/api.h"
#include "base/text.h"
#include "map/map_file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct listing {
    char folder[ZENO_PATH_CAPACITY + 1]; /* empty for none; otherwise it ends with a slash */
    char current[ZENO_PATH_CAPACITY];

    /* The same, with links followed. */
    char real_folder[PATH_MAX];
    char real_current[PATH_MAX];
} listing;

static bool ends_with(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && zeno_text_matches_lower_case(dot, ending);
}

/* PUT /v1/map takes only plain text. */
static int may_be_map(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && (ends_with(name, ".zmap") || ends_with(name, ".json")) &&
           zeno_text_is_plain(name, strlen(name));
}

static bool is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || strcmp(folder, "/") == 0);
}

/* A file that is too large for a config is not read, as parsing it could take seconds. */
static bool is_map(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (status.st_size > ZENO_CONFIG_MOST_BYTES || zeno_file_is_map(path));
}

static void write_map(zeno_json_writer *reply, const char *path, bool is_current)
{
    char name[ZENO_MAP_NAME_CAPACITY];
    zeno_map_name_of(path, name);
    zeno_write_object(reply, NULL);
    zeno_write_text(reply, "path", path);
    zeno_write_text(reply, "name", name);
    zeno_write_bool(reply, "current", is_current);
    zeno_write_object_end(reply);
}

static void write_file(zeno_json_writer *reply, const listing *task, const char *file)
{
    char path[ZENO_PATH_CAPACITY];
    char real[PATH_MAX];
    if ((size_t)snprintf(path, sizeof path, "%s%s", task->folder, file) < sizeof path && realpath(path, real) != NULL &&
        is_inside(real, task->real_folder) && is_map(path))
        write_map(reply, path, strcmp(real, task->real_current) == 0);
}

static bool write_files(zeno_request *request, listing *task)
{
    struct dirent **files = NULL;
    int count =
        realpath(task->folder, task->real_folder) != NULL ? scandir(task->folder, &files, may_be_map, versionsort) : -1;
    if (count < 0)
        return zeno_request_refuse(request, MHD_HTTP_INTERNAL_SERVER_ERROR, "cannot list the maps in %s: %s",
                                   task->folder, strerror(errno));
    if (realpath(task->current, task->real_current) == NULL)
        task->real_current[0] = '\0';
    for (int i = 0; i < count; i++) {
        write_file(&request->reply, task, files[i]->d_name);
        free(files[i]);
    }
    free((void *)files);
    return true;
}

static void write_maps(zeno_request *request)
{
    listing *task = request->data;
    zeno_write_object(&request->reply, NULL);
    zeno_write_array(&request->reply, "maps");
    write_map(&request->reply, "", task->current[0] == '\0');
    if (task->folder[0] != '\0' && !write_files(request, task))
        return;
    zeno_write_array_end(&request->reply);
    zeno_write_object_end(&request->reply);
}

static void choose_folder(listing *task, const zeno_settings *settings)
{
    size_t length = strlen(settings->maps_dir);
    const char *slash = strrchr(settings->map, '/');
    if (length > 0)
        snprintf(task->folder, sizeof task->folder, "%s%s", settings->maps_dir,
                 settings->maps_dir[length - 1] == '/' ? "" : "/");
    else if (slash != NULL)
        snprintf(task->folder, sizeof task->folder, "%.*s", (int)(slash + 1 - settings->map), settings->map);
    else if (settings->map[0] != '\0')
        snprintf(task->folder, sizeof task->folder, "./");
}

void zeno_get_maps(zeno_api *api, zeno_request *request)
{
    listing *task = zeno_request_allocate(request, sizeof *task);
    if (task == NULL)
        return;
    choose_folder(task, api->options.settings);
    memcpy(task->current, (*api->options.loaded_map)->path, sizeof task->current);
    zeno_request_defer(request, write_maps, NULL);
}
