#include "host/parts/reload.h"

#include "host/parts/map_change.h"
#include "host/parts/mode_change.h"
#include "host/parts/parts.h"
#include "step/step_loader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct zeno_reload {
    zeno_server *server;
    zeno_completion completion;
    zeno_settings settings;
    bool is_wanted_again;
} zeno_reload;

/* Beside the rules. */
static const char *const LIVE_KEYS[] = {
    "name",           "map",         "snapshot_budget", "spectators",           "admin_token_file",
    "answer_queries", "log_format",  "password_file",   "tuning_password_file", "token_keys_file",
    "mode",           "mode_config", "maps_dir",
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

static bool check_is_readable(const char *path, zeno_error *error)
{
    return path[0] == '\0' || access(path, R_OK) == 0 ||
           zeno_fail(error, "%s: cannot open it: %s", path, strerror(errno));
}

/* Every client holds the running step too, so a new one is only checked. */
static bool check_step(const zeno_server *server, const char *path, zeno_error *error)
{
    if (path[0] == '\0')
        return true;
    zeno_shared_library library;
    const zeno_step *step = zeno_step_library_open(&library, path, error);
    if (step == NULL)
        return false;
    const zeno_step *running = server->playing.step;
    if (strcmp(path, server->settings.step) == 0 &&
        (strcmp(step->name, running->name) != 0 || strcmp(step->source_hash, running->source_hash) != 0))
        zeno_log(&server->logger, ZENO_LOG_WARNING,
                 "step has changed, which takes a restart; the hash in use is %s, and the file's is %s",
                 running->source_hash, step->source_hash);
    zeno_shared_library_close(&library);
    return true;
}

/* A reload may not take these, but a config with which the server could not start again is a bad one. */
static bool check_fixed_settings(const zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    return zeno_admin_check(settings, error) && check_is_readable(settings->map, error) &&
           check_step(server, settings->step, error);
}

/* All that can fail comes here, or in the change of map and mode, which is the first thing to take effect. */
static bool read_settings(zeno_server *server, zeno_settings *settings, zeno_error *error)
{
    if (!zeno_check_is_ordinary(server->configuration.path, error) ||
        !zeno_configuration_read(&server->configuration, settings, error) ||
        !check_fixed_settings(server, settings, error))
        return false;
    keep_fixed_settings(server, settings);
    return zeno_check_is_ordinary(settings->password_file, error) &&
           zeno_check_is_ordinary(settings->tuning_password_file, error) &&
           zeno_check_is_ordinary(settings->token_keys_file, error) &&
           zeno_check_is_ordinary(settings->admin_token_file, error) && zeno_check_is_ordinary(settings->mode, error) &&
           zeno_configuration_bind_step(&server->configuration, server->playing.step, &settings->rules, error) &&
           zeno_settings_check(settings, error) && zeno_parts_prepare_reload(server, settings, error) &&
           zeno_mode_change_prepare(server, settings, error);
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
    zeno_mode_change_end(server);
    bool is_wanted_again = reload->is_wanted_again;
    server->reload = NULL;
    free(reload);
    if (is_wanted_again && !server->is_stopping)
        zeno_reload_soon(server);
}

/* On success the reload has concluded, or will when its map has been loaded. */
static bool change_game(zeno_reload *reload, zeno_error *error)
{
    zeno_server *server = reload->server;
    const zeno_settings *settings = &reload->settings;
    bool has_mode = server->next_mode != NULL;
    if (strcmp(settings->map, server->settings.map) != 0)
        return zeno_map_change_begin(server, settings->map, has_mode ? settings : NULL,
                                     (zeno_completion){conclude, reload}, error);
    if (has_mode && server->is_stopping)
        return zeno_fail(error, "the server is stopping");
    if (has_mode && !zeno_mode_change_commit(server, settings, server->loaded_map, error))
        return false;
    conclude(reload, NULL);
    return true;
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
    if (!read_settings(server, &reload->settings, &failure) || !change_game(reload, &failure))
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
