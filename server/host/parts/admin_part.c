/* Opens the admin port, if the settings name one. */
#include "host/parts/map_change.h"
#include "host/parts/parts.h"
#include "replay/recorder.h"

static bool read_token(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    return settings->admin_port < 0 || zeno_admin_token_read(settings, true, &server->next_admin_token, error);
}

static void use_token(zeno_server *server)
{
    server->admin_token = server->next_admin_token;
}

static bool prepare(zeno_server *server, zeno_error *error)
{
    if (!zeno_admin_check(&server->settings, error) || !read_token(server, &server->settings, error))
        return false;
    use_token(server);
    return true;
}

static bool begin_map_change(void *context, const char *path, zeno_completion completion, zeno_error *error)
{
    return zeno_map_change_begin(context, path, NULL, completion, error);
}

static bool is_loading_map(void *context)
{
    return ((const zeno_server *)context)->map_change != NULL;
}

static bool start(zeno_server *server, zeno_error *error)
{
    const zeno_settings *settings = &server->settings;
    if (settings->admin_port < 0)
        return true;
    zeno_admin_options options = {
        .events = server->events,
        .settings = settings,
        .match = server->match,
        .transport = server->transport,
        .access = server->access,
        .loaded_map = &server->loaded_map,
        .log = server->log,
        .token = &server->admin_token,
        .address = settings->admin_bind,
        .port = (uint16_t)settings->admin_port,
        .reload = server->begin_reload,
        .change_map = begin_map_change,
        .is_loading_map = is_loading_map,
        .context = server,
    };
    server->admin = zeno_admin_open(&options, error);
    if (server->admin == NULL)
        return zeno_fail_at(error, "cannot open the admin port on TCP %s:%d", settings->admin_bind,
                            settings->admin_port);
    zeno_log(&server->logger, ZENO_LOG_INFO, "admin port: http://%s:%u/", settings->admin_bind,
             zeno_admin_port(server->admin));
    if (server->admin_token.text[0] != '\0')
        zeno_log(&server->logger, ZENO_LOG_INFO, "the admin token is in %s", server->admin_token.source);
    else
        zeno_log(&server->logger, ZENO_LOG_INFO, "the admin port takes no changes without " ZENO_ADMIN_TOKEN_SOURCES);
    return true;
}

static void after_tick(zeno_server *server, zeno_nanoseconds now)
{
    (void)now;
    if (server->admin == NULL)
        return;
    const zeno_tick_meter *meter = &server->meter;
    zeno_tick_report report = {
        .late = meter->late_ticks,
        .dropped = meter->dropped_ticks,
        .shed = meter->overload.shed_ticks,
        .overload_level = meter->overload.level,
        .is_recording = server->recorder != NULL && zeno_recorder_is_recording(server->recorder),
        .is_stopping = server->is_stopping,
    };
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++)
        report.phases[phase] = meter->phase_totals[phase];
    zeno_admin_note_tick(server->admin, &report);
    if (zeno_admin_is_drained(server->admin))
        server->cause_to_stop = "the match has drained";
}

static void close_part(zeno_server *server)
{
    zeno_admin_close(server->admin);
}

const zeno_server_part ZENO_ADMIN_PART = {
    .prepare = prepare,
    .start = start,
    .after_tick = after_tick,
    .prepare_reload = read_token,
    .commit_reload = use_token,
    .close = close_part,
};
