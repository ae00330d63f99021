/* Showing the map and changing it. Both can take seconds, during which the match plays on. */
#include "admin/map_picture.h"
#include "admin/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct drawing {
    zeno_stage *stage;
} drawing;

static void draw(zeno_request *request)
{
    const drawing *task = request->notes;
    if (!zeno_map_picture_write(task->stage->map, &request->reply) || fflush(request->reply.stream) != 0)
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "out of memory");
}

static void keep_picture(zeno_admin *admin, zeno_request *request)
{
    zeno_stage *stage = ((drawing *)request->notes)->stage;
    if (request->status == MHD_HTTP_OK && stage->picture == NULL)
        stage->picture = strdup(request->reply_bytes);
    zeno_stage_release(stage, admin->options.events);
}

void zeno_get_map(zeno_admin *admin, zeno_request *request)
{
    zeno_stage *stage = *admin->options.stage;
    if (stage->picture != NULL) {
        fputs(stage->picture, request->reply.stream);
        return;
    }
    drawing *task = zeno_request_take_notes(request, sizeof *task);
    if (task == NULL)
        return;
    task->stage = zeno_stage_hold(stage);
    zeno_request_defer(request, draw, keep_picture);
}

static void answer_change(void *context, const zeno_error *failure)
{
    zeno_request *request = context;
    const zeno_stage *stage = *request->admin->options.stage;
    if (failure != NULL) {
        zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", failure->message);
    } else {
        zeno_write_object(&request->reply, NULL);
        zeno_write_text(&request->reply, "name", stage->name);
        zeno_write_count(&request->reply, "triangles", stage->map->mesh.triangle_count);
        zeno_write_object_end(&request->reply);
    }
    zeno_request_let_go(request);
}

void zeno_put_map(zeno_admin *admin, zeno_request *request)
{
    char path[ZENO_PATH_CAPACITY];
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"path", NULL}) &&
                   zeno_json_require(&body.json, body.json.root, "path") &&
                   zeno_json_string(&body.json, zeno_request_json_member(&body, "path"), path, sizeof path);
    if (!zeno_request_json_close(&body, request, is_good))
        return;
    zeno_error error;
    zeno_admin_audit(admin, request, "asked for the map \"%s\"", path);
    request->is_held =
        admin->options.change_map(admin->options.context, path, (zeno_listener){answer_change, request}, &error);
    if (!request->is_held)
        zeno_request_refuse(request, MHD_HTTP_CONFLICT, "%s", error.message);
}
