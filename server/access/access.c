#include "access/state.h"

#include <sodium.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char *const ADMISSION_NAMES[] = {
    [ZENO_ADMISSION_OPEN] = "open",
    [ZENO_ADMISSION_PASSWORD] = "password",
    [ZENO_ADMISSION_TOKEN] = "token",
};

static bool save(void *context, zeno_error *error)
{
    zeno_access *access = context;
    bool saved_tokens = zeno_spent_tokens_save(access->spent_tokens, error);
    return zeno_ban_list_save(access->bans, error) && saved_tokens;
}

static bool open_stores(zeno_access *access, const char *bans_path, const char *tokens_path, zeno_error *error)
{
    access->bans = zeno_ban_list_open(bans_path, error);
    if (access->bans != NULL)
        access->spent_tokens = zeno_spent_tokens_open(tokens_path, error);
    return access->spent_tokens != NULL;
}

static bool open_state(zeno_access *access, const char *directory, zeno_error *error)
{
    if (directory[0] == '\0') {
        zeno_key_pair_make(&access->key);
        return open_stores(access, NULL, NULL, error);
    }
    const zeno_state_paths *paths = &access->paths;
    if (!zeno_state_dir_make(directory, &access->paths, error))
        return false;
    access->lock = zeno_state_dir_lock(paths, error);
    bool is_new = false;
    if (access->lock < 0 || !zeno_key_pair_keep(paths->key, &access->key, &is_new, error) ||
        !open_stores(access, paths->bans, paths->spent_tokens, error))
        return false;
    if (is_new)
        zeno_log(&access->options.logger, ZENO_LOG_INFO, "made a new key for the server in %s", paths->key);
    access->scribe = zeno_scribe_start(save, access, error);
    return access->scribe != NULL;
}

zeno_access *zeno_access_open(const zeno_access_options *options, zeno_error *error)
{
    zeno_access *access = calloc(1, sizeof *access);
    if (access == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    access->options = *options;
    access->options.settings = NULL;
    access->lock = -1;
    if (!zeno_keys_start(error) || !open_state(access, options->settings->state_dir, error) ||
        !zeno_access_reload(access, options->settings, error)) {
        zeno_access_close(access);
        return NULL;
    }
    zeno_public_key_write(&access->key.public_key, access->public_key);
    return access;
}

void zeno_access_close(zeno_access *access)
{
    if (access == NULL)
        return;
    zeno_error error;
    if (access->scribe != NULL && !zeno_scribe_stop(access->scribe, &error))
        zeno_log(&access->options.logger, ZENO_LOG_ERROR, "%s; its latest changes are lost", error.message);
    zeno_spent_tokens_close(access->spent_tokens);
    zeno_ban_list_close(access->bans);
    if (access->lock >= 0)
        close(access->lock);
    sodium_memzero(access, sizeof *access);
    free(access);
}

bool zeno_access_check(const zeno_settings *settings, char *const *environment, zeno_error *error)
{
    zeno_secrets secrets;
    return zeno_keys_start(error) && zeno_secrets_read(&secrets, settings, environment, &(zeno_public_key){0}, error);
}

bool zeno_access_reload(zeno_access *access, const zeno_settings *settings, zeno_error *error)
{
    return zeno_secrets_read(&access->secrets, settings, access->options.environment, &access->key.public_key, error);
}

zeno_admission zeno_access_admission(const zeno_access *access)
{
    if (access->secrets.token_keys.count > 0)
        return ZENO_ADMISSION_TOKEN;
    return access->secrets.joining_proof[0] != '\0' ? ZENO_ADMISSION_PASSWORD : ZENO_ADMISSION_OPEN;
}

const char *zeno_admission_name(zeno_admission admission)
{
    return ADMISSION_NAMES[admission];
}

const uint8_t *zeno_access_secret_key(const zeno_access *access)
{
    return access->key.seed;
}

const char *zeno_access_public_key(const zeno_access *access)
{
    return access->public_key;
}

zeno_unix_seconds zeno_access_now(const zeno_access *access)
{
    return access->options.clock != NULL ? access->options.clock(access->options.context) : time(NULL);
}

void zeno_access_note_change(zeno_access *access)
{
    if (access->scribe == NULL)
        return;
    zeno_error error;
    if (zeno_scribe_take_failure(access->scribe, &error))
        zeno_log(&access->options.logger, ZENO_LOG_ERROR, "%s; until it can be, a restart loses its latest changes",
                 error.message);
    zeno_scribe_note_change(access->scribe);
}

const zeno_ban *zeno_access_ban(zeno_access *access, const zeno_ban_request *request, zeno_error *error)
{
    zeno_ban ban;
    if (!zeno_ban_make(request, zeno_access_now(access), &ban, error))
        return NULL;
    const zeno_ban *added = zeno_ban_list_add(access->bans, &ban, error);
    if (added != NULL)
        zeno_access_note_change(access);
    return added;
}

bool zeno_access_unban(zeno_access *access, uint32_t id)
{
    bool removed = zeno_ban_list_remove(access->bans, id, zeno_access_now(access));
    if (removed)
        zeno_access_note_change(access);
    return removed;
}

const zeno_ban *zeno_access_bans(zeno_access *access, size_t *count)
{
    return zeno_ban_list_in_force(access->bans, zeno_access_now(access), count);
}

bool zeno_access_await_saved(zeno_access *access, zeno_error *error)
{
    return access->scribe == NULL || zeno_scribe_await(access->scribe, error);
}
