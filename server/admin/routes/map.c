/* Showing the map and changing it. Both can take seconds, during which the match plays on. */
#include "admin/routes/api.h"
#include "admin/routes/map_picture.h"

#include <stdlib.h>
#include <string.h>

typedef struct drawing {
    zeno_loaded_map *loaded;
} drawing;

static void draw(zeno_request *request)
{
    const drawing *task = request->data;
    if (!zeno_map_picture_write(task->loaded->map, &request->reply) || fflush(request->reply.stream) != 0)
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "out of memory");
}

static void keep_picture(zeno_request *request)
{
    zeno_api *api = request->context;
    zeno_loaded_map *loaded = ((drawing *)request->data)->loaded;
    if (request->status == MHD_HTTP_OK && loaded == *api->options.loaded_map) {
        free(api->picture);
        api->picture = strdup(request->reply_bytes);
        memcpy(api->picture_hash, loaded->map->hash, sizeof api->picture_hash);
    }
    zeno_loaded_map_release(loaded, api->options.events);
}

void zeno_get_map(zeno_api *api, zeno_request *request)
{
    zeno_loaded_map *loaded = *api->options.loaded_map;
    if (api->picture != NULL && memcmp(api->picture_hash, loaded->map->hash, sizeof api->picture_hash) == 0) {
        fputs(api->picture, request->reply.stream);
        return;
    }
    drawing *task = zeno_request_allocate(request, sizeof *task);
    if (task == NULL)
        return;
    task->loaded = zeno_loaded_map_hold(loaded);
    zeno_request_defer(request, draw, keep_picture);
}

static void refuse_change(zeno_request *request, unsigned status, const zeno_error *cause)
{
    zeno_api *api = request->context;
    zeno_activity_log_add(&api->activity, "admin", "the map did not change: %s", cause->message);
    zeno_request_refuse(request, status, "%s", cause->message);
}

static void answer_change(void *context, const zeno_error *failure)
{
    zeno_request *request = context;
    zeno_api *api = request->context;
    const zeno_loaded_map *loaded = *api->options.loaded_map;
    if (failure != NULL) {
        refuse_change(request, MHD_HTTP_BAD_REQUEST, failure);
    } else {
        zeno_activity_log_add(&api->activity, "admin", "the map is now %s", zeno_loaded_map_title(loaded));
        zeno_write_object(&request->reply, NULL);
        zeno_write_text(&request->reply, "name", loaded->name);
        zeno_write_count(&request->reply, "triangles", loaded->map->mesh.triangle_count);
        zeno_write_object_end(&request->reply);
    }
    zeno_http_complete(request);
}

void zeno_put_map(zeno_api *api, zeno_request *request)
{
    char path[ZENO_PATH_CAPACITY];
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"path", NULL}) &&
                   zeno_json_require(&body.json, body.json.root, "path") &&
                   zeno_json_string(&body.json, zeno_request_json_member(&body, "path"), path, sizeof path);
    if (!zeno_request_json_close(&body, request, is_good))
        return;
    zeno_error error;
    zeno_api_audit(api, request, "asked for the map \"%s\"", path);
    request->is_held =
        api->options.change_map(api->options.context, path, (zeno_completion){answer_change, request}, &error);
    if (!request->is_held)
        refuse_change(request, MHD_HTTP_CONFLICT, &error);
}
