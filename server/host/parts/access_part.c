/* Gives the server its key and its authorizer. */
#include "access/access.h"
#include "host/parts/parts.h"

#include <unistd.h>

static bool prepare(zeno_server *server, zeno_error *error)
{
    zeno_access_options options = {.settings = &server->settings, .environment = environ, .logger = server->logger};
    server->access = zeno_access_open(&options, error);
    if (server->access == NULL)
        return false;
    server->listening.secret_key = zeno_access_secret_key(server->access);
    server->playing.authorizer = zeno_access_authorizer(server->access);
    return true;
}

static void announce(const zeno_server *server)
{
    zeno_log(&server->logger, ZENO_LOG_INFO, "admission: %s; server key: %s",
             zeno_admission_name(zeno_access_admission(server->access)), zeno_access_public_key(server->access));
}

static bool start(zeno_server *server, zeno_error *error)
{
    (void)error;
    announce(server);
    if (zeno_access_admission(server->access) == ZENO_ADMISSION_TOKEN && server->settings.state_dir[0] == '\0')
        zeno_log(&server->logger, ZENO_LOG_INFO, "with no state_dir, that key and the tokens for it last for this run");
    return true;
}

static void after_tick(zeno_server *server, zeno_nanoseconds now)
{
    (void)now;
    zeno_access_log_failures(server->access);
}

static bool prepare_reload(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    return zeno_access_read_secrets(server->access, settings, error);
}

static void commit_reload(zeno_server *server)
{
    zeno_access_use_secrets(server->access);
    announce(server);
}

static void close_part(zeno_server *server)
{
    zeno_access_close(server->access);
    server->access = NULL;
}

const zeno_server_part ZENO_ACCESS_PART = {
    .prepare = prepare,
    .start = start,
    .after_tick = after_tick,
    .prepare_reload = prepare_reload,
    .commit_reload = commit_reload,
    .close = close_part,
};
