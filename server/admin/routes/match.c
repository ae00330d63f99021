/* What an operator may do to the whole match. */
#include "admin/routes/api.h"
#include "admin/stats/slot_counts.h"
#include "rules/rules_json.h"

void zeno_get_rules(zeno_api *api, zeno_request *request)
{
    zeno_rules_write_json(&zeno_match_settings(api->options.match)->rules, request->reply.stream);
}

static void write_rules_schema(zeno_request *request)
{
    zeno_settings_write_rules_schema(request->data, request->reply.stream);
}

void zeno_get_rules_schema(zeno_api *api, zeno_request *request)
{
    zeno_rules *rules = zeno_request_allocate(request, sizeof *rules);
    if (rules == NULL)
        return;
    *rules = zeno_match_settings(api->options.match)->rules;
    zeno_request_defer(request, write_rules_schema, NULL);
}

void zeno_patch_rules(zeno_api *api, zeno_request *request)
{
    zeno_rules rules = zeno_match_settings(api->options.match)->rules;
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, NULL) &&
                   zeno_rules_read(&body.json, body.json.root, &rules) &&
                   zeno_match_change_rules(api->options.match, &rules, &body.error);
    char *changes = is_good ? cJSON_PrintUnformatted(body.json.root) : NULL;
    if (zeno_request_json_close(&body, request, is_good)) {
        zeno_api_audit(api, request, "changed the rules: %s", changes != NULL ? changes : "");
        zeno_get_rules(api, request);
    }
    cJSON_free(changes);
}

void zeno_put_time_scale(zeno_api *api, zeno_request *request)
{
    double scale = 1.0;
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"scale", NULL}) &&
                   zeno_json_require(&body.json, body.json.root, "scale") &&
                   zeno_json_number(&body.json, zeno_request_json_member(&body, "scale"), 0, 1, &scale);
    if (!zeno_request_json_close(&body, request, is_good))
        return;
    zeno_error error;
    if (!zeno_match_set_time_scale(api->options.match, (float)scale, &error)) {
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "%s", error.message);
        return;
    }
    zeno_api_audit(api, request, "set the time scale to %g", scale);
    zeno_write_object(&request->reply, NULL);
    zeno_write_number(&request->reply, "scale", scale);
    zeno_write_object_end(&request->reply);
}

void zeno_put_drain(zeno_api *api, zeno_request *request)
{
    bool draining = true;
    bool stop = false;
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"draining", "stop", NULL}) &&
                   zeno_json_bool(&body.json, zeno_request_json_member(&body, "draining"), &draining) &&
                   zeno_json_bool(&body.json, zeno_request_json_member(&body, "stop"), &stop) &&
                   (draining || !stop || zeno_fail(&body.error, "stop is true, so draining must be too"));
    if (!zeno_request_json_close(&body, request, is_good))
        return;
    zeno_match_drain(api->options.match, draining);
    api->stops_when_drained = stop;
    zeno_api_audit(api, request, "%s draining%s", draining ? "began" : "ended", stop ? ", to stop when empty" : "");
    zeno_write_object(&request->reply, NULL);
    zeno_write_bool(&request->reply, "draining", draining);
    zeno_write_bool(&request->reply, "stop", stop);
    zeno_write_count(&request->reply, "clients", zeno_count_clients(api->options.match));
    zeno_write_object_end(&request->reply);
}

static void refuse_reload(zeno_request *request, unsigned status, const zeno_error *cause)
{
    zeno_api *api = request->context;
    zeno_activity_log_add(&api->activity, "admin", "the reload failed: %s", cause->message);
    zeno_request_refuse(request, status, "%s", cause->message);
}

static void answer_reload(void *context, const zeno_error *failure)
{
    zeno_request *request = context;
    zeno_api *api = request->context;
    if (failure != NULL) {
        refuse_reload(request, MHD_HTTP_BAD_REQUEST, failure);
    } else {
        zeno_activity_log_add(&api->activity, "admin", "the settings were reloaded");
        zeno_write_object(&request->reply, NULL);
        zeno_write_bool(&request->reply, "reloaded", true);
        zeno_write_object_end(&request->reply);
    }
    zeno_http_complete(request);
}

void zeno_post_reload(zeno_api *api, zeno_request *request)
{
    zeno_error error;
    zeno_api_audit(api, request, "asked for a reload");
    request->is_held = api->options.reload(api->options.context, (zeno_completion){answer_reload, request}, &error);
    if (!request->is_held)
        refuse_reload(request, MHD_HTTP_CONFLICT, &error);
}
