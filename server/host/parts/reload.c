#include "host/parts/reload.h"

#include "host/parts/map_change.h"
#include "host/parts/parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct zeno_reload {
    zeno_server *server;
    zeno_completion completion;
    zeno_settings settings;
    bool is_wanted_again;
} zeno_reload;

/* Beside the rules. */
static const char *const LIVE_KEYS[] = {
    "name",           "map",        "snapshot_budget", "spectators",           "admin_token_file",
    "answer_queries", "log_format", "password_file",   "tuning_password_file", "token_keys_file",
};

static bool is_live(const zeno_option *option)
{
    for (size_t i = 0; i < ZENO_ROWS(LIVE_KEYS); i++)
        if (strcmp(LIVE_KEYS[i], option->key) == 0)
            return true;
    return false;
}

static bool differs(const zeno_option *option, const zeno_settings *first, const zeno_settings *second)
{
    if (option->type == ZENO_OPTION_TEXT)
        return strcmp((const char *)first + option->offset, (const char *)second + option->offset) != 0;
    return zeno_option_get(option, first) != zeno_option_get(option, second);
}

static void keep_fixed_settings(const zeno_server *server, zeno_settings *settings)
{
    const zeno_option *rows = ZENO_SERVER_OPTIONS.rows;
    for (const zeno_option *row = rows; row < rows + ZENO_SERVER_OPTIONS.count; row++) {
        if (is_live(row) || !differs(row, settings, &server->settings))
            continue;
        zeno_log(&server->logger, ZENO_LOG_WARNING, "%s has changed, which takes a restart", row->key);
        if (row->type == ZENO_OPTION_TEXT)
            memcpy((char *)settings + row->offset, (const char *)&server->settings + row->offset,
                   (size_t)row->most + 1);
        else
            zeno_option_set(row, settings, zeno_option_get(row, &server->settings));
    }
}

/* These are read between two ticks, where waiting on a pipe would stop the match. */
static bool check_is_ordinary(const char *path, zeno_error *error)
{
    struct stat status;
    return path == NULL || stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           zeno_fail(error, "%s: only an ordinary file can be read again", path);
}

static bool check_is_readable(const char *path, zeno_error *error)
{
    return path[0] == '\0' || access(path, R_OK) == 0 ||
           zeno_fail(error, "%s: cannot open it: %s", path, strerror(errno));
}

/* A reload does not take these, but a config with which the server could not start again is a bad one. */
static bool check_fixed_settings(const zeno_settings *settings, zeno_error *error)
{
    if (!zeno_admin_check(settings, error) || !check_is_readable(settings->map, error) ||
        !check_is_readable(settings->mode, error) || !check_is_ordinary(settings->mode, error))
        return false;
    /* One that came through a pipe has been used up. */
    zeno_error ignored;
    const char *mode_config = check_is_ordinary(settings->mode_config, &ignored) ? settings->mode_config : "";
    zeno_game_mode mode;
    bool loads = zeno_game_mode_load(&mode, NULL, settings->mode, mode_config, error);
    zeno_game_mode_close(&mode);
    return loads;
}

/* All that can fail comes here, or in the change of map, which is the first thing to take effect. */
static bool read_settings(zeno_server *server, zeno_settings *settings, zeno_error *error)
{
    if (!check_is_ordinary(server->configuration.path, error) ||
        !zeno_configuration_read(&server->configuration, settings, error) || !check_fixed_settings(settings, error))
        return false;
    keep_fixed_settings(server, settings);
    return check_is_ordinary(settings->password_file, error) &&
           check_is_ordinary(settings->tuning_password_file, error) &&
           check_is_ordinary(settings->token_keys_file, error) &&
           check_is_ordinary(settings->admin_token_file, error) && zeno_settings_check(settings, error) &&
           zeno_parts_prepare_reload(server, settings, error);
}

static bool apply(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    if (!zeno_match_reconfigure(server->match, settings, error))
        return false;
    server->settings = *settings;
    zeno_log_queue_use_json(server->log, settings->log_format == ZENO_LOG_FORMAT_JSON);
    zeno_parts_commit_reload(server);
    return true;
}

static void conclude(void *context, const zeno_error *failure)
{
    zeno_reload *reload = context;
    zeno_server *server = reload->server;
    zeno_error error;
    if (failure == NULL && !apply(server, &reload->settings, &error))
        failure = &error;
    if (failure != NULL)
        zeno_log(&server->logger, ZENO_LOG_ERROR, "cannot reload, so the settings stay as they were: %s",
                 failure->message);
    else
        zeno_log(&server->logger, ZENO_LOG_INFO, "reloaded the settings");
    if (reload->completion.call != NULL)
        reload->completion.call(reload->completion.context, failure);
    bool is_wanted_again = reload->is_wanted_again;
    server->reload = NULL;
    free(reload);
    if (is_wanted_again && !server->is_stopping)
        zeno_reload_soon(server);
}

bool zeno_reload_begin(void *context, zeno_completion completion, zeno_error *error)
{
    zeno_server *server = context;
    if (server->reload != NULL)
        return zeno_fail(error, "a reload is under way");
    zeno_reload *reload = calloc(1, sizeof *reload);
    if (reload == NULL)
        return zeno_fail(error, "out of memory");
    reload->server = server;
    reload->completion = completion;
    server->reload = reload;

    zeno_error failure;
    bool is_read = read_settings(server, &reload->settings, &failure);
    if (is_read && strcmp(reload->settings.map, server->settings.map) == 0)
        conclude(reload, NULL);
    else if (!is_read ||
             !zeno_map_change_begin(server, reload->settings.map, (zeno_completion){conclude, reload}, &failure))
        conclude(reload, &failure);
    return true;
}

void zeno_reload_soon(void *context)
{
    zeno_server *server = context;
    zeno_error error;
    if (server->reload != NULL)
        server->reload->is_wanted_again = true;
    else if (!zeno_reload_begin(server, (zeno_completion){0}, &error))
        zeno_log(&server->logger, ZENO_LOG_ERROR, "cannot reload: %s", error.message);
}
