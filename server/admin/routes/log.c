/* What admins have done, and who has come and gone. */
#include "admin/routes/api.h"

#include <stdarg.h>

typedef struct activity_list {
    size_t count;
    zeno_activity entries[];
} activity_list;

void zeno_api_audit(zeno_api *api, const zeno_request *request, const char *format, ...)
{
    char action[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    char peer[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &request->peer, peer, sizeof peer);
    zeno_logger logger = zeno_log_queue_logger(api->options.log);
    zeno_log(&logger, ZENO_LOG_INFO, "an admin at %s %s", peer, action);
    zeno_activity_log_add(&api->activity, "admin", "an admin at %s %s", peer, action);
}

static void write_entries(zeno_request *request)
{
    const activity_list *list = request->data;
    zeno_json_writer *reply = &request->reply;
    zeno_write_object(reply, NULL);
    zeno_write_array(reply, "entries");
    for (const zeno_activity *entry = list->entries; entry < list->entries + list->count; entry++) {
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "number", entry->number);
        zeno_write_integer(reply, "time", entry->time);
        zeno_write_text(reply, "kind", entry->kind);
        zeno_write_text(reply, "text", entry->text);
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_object_end(reply);
}

void zeno_get_log(zeno_api *api, zeno_request *request)
{
    const zeno_activity_log *log = &api->activity;
    uint64_t after = 0;
    if (!zeno_request_whole_argument(request, "after", &after))
        return;
    uint64_t newer = after < log->last_number ? log->last_number - after : 0;
    size_t count = newer < ZENO_ACTIVITY_LOG_CAPACITY ? newer : ZENO_ACTIVITY_LOG_CAPACITY;
    activity_list *list = zeno_request_allocate(request, sizeof *list + count * sizeof list->entries[0]);
    if (list == NULL)
        return;
    for (uint64_t number = log->last_number - count + 1; number <= log->last_number; number++)
        list->entries[list->count++] = log->entries[number % ZENO_ACTIVITY_LOG_CAPACITY];
    zeno_request_defer(request, write_entries, NULL);
}
