#include "access/access.h"

#include "access/ban_list.h"
#include "access/save_thread.h"
#include "access/secrets.h"
#include "access/spent_tokens.h"
#include "access/state_dir.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct zeno_access {
    zeno_access_options options; /* without the settings */
    zeno_key_pair key;
    char public_key[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_secrets secrets;
    zeno_secrets next_secrets;
    zeno_ban_list *bans;
    zeno_spent_tokens *spent_tokens;

    zeno_state_paths paths; /* without a state_dir these three are empty, -1 and NULL */
    int lock;
    zeno_save_thread *save_thread;

    zeno_unix_seconds checked_token_expires_at; /* 0 unless the last client passed with a token */
};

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
    access->save_thread = zeno_save_thread_start(save, access, error);
    return access->save_thread != NULL;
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
        !zeno_access_read_secrets(access, options->settings, error)) {
        zeno_access_close(access);
        return NULL;
    }
    zeno_access_use_secrets(access);
    zeno_public_key_write(&access->key.public_key, access->public_key);
    return access;
}

void zeno_access_close(zeno_access *access)
{
    if (access == NULL)
        return;
    zeno_error error;
    if (access->save_thread != NULL && !zeno_save_thread_stop(access->save_thread, &error))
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

bool zeno_access_read_secrets(zeno_access *access, const zeno_settings *settings, zeno_error *error)
{
    return zeno_secrets_read(&access->next_secrets, settings, access->options.environment, &access->key.public_key,
                             error);
}

void zeno_access_use_secrets(zeno_access *access)
{
    access->secrets = access->next_secrets;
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

static zeno_unix_seconds unix_time(const zeno_access *access)
{
    return access->options.clock != NULL ? access->options.clock(access->options.context) : time(NULL);
}

void zeno_access_log_failures(zeno_access *access)
{
    zeno_error error;
    if (access->save_thread != NULL && zeno_save_thread_take_failure(access->save_thread, &error))
        zeno_log(&access->options.logger, ZENO_LOG_ERROR, "%s; until it can be, a restart loses its latest changes",
                 error.message);
}

static void save_soon(zeno_access *access)
{
    if (access->save_thread != NULL)
        zeno_save_thread_note_change(access->save_thread);
}

const zeno_ban *zeno_access_ban(zeno_access *access, const zeno_ban_request *request, zeno_error *error)
{
    zeno_ban ban;
    if (!zeno_ban_make(request, unix_time(access), &ban, error))
        return NULL;
    const zeno_ban *added = zeno_ban_list_add(access->bans, &ban, error);
    if (added != NULL)
        save_soon(access);
    return added;
}

bool zeno_access_unban(zeno_access *access, uint32_t id)
{
    bool removed = zeno_ban_list_remove(access->bans, id, unix_time(access));
    if (removed)
        save_soon(access);
    return removed;
}

const zeno_ban *zeno_access_bans(zeno_access *access, size_t *count)
{
    return zeno_ban_list_in_force(access->bans, unix_time(access), count);
}

bool zeno_access_await_saved(zeno_access *access, zeno_error *error)
{
    return access->save_thread == NULL || zeno_save_thread_await(access->save_thread, error);
}

static bool is_free_of_bans(const zeno_access *access, uint32_t host, const char *identity, zeno_error *why)
{
    zeno_unix_seconds now = unix_time(access);
    const zeno_ban *ban = zeno_ban_list_find(access->bans, host, identity, now);
    if (ban == NULL)
        return true;
    char term[48] = "";
    if (ban->expires_at != 0)
        snprintf(term, sizeof term, " for another %" PRId64 " min", (ban->expires_at - now + 59) / 60);
    return zeno_fail(why, "this %s is banned%s%s%s", ban->identity[0] != '\0' ? "player" : "address", term,
                     ban->reason[0] != '\0' ? ": " : "", ban->reason);
}

static bool check_password(const zeno_access *access, const char *credential, zeno_error *why)
{
    if (zeno_proof_matches(access->secrets.joining_proof, credential))
        return true;
    if (credential[0] == '\0' || strchr(credential, '.') != NULL)
        return zeno_fail(why, "the server needs a password");
    return zeno_fail(why, "the password is wrong");
}

static bool check_token(zeno_access *access, const char *credential, zeno_grant *pass, zeno_error *why)
{
    if (strchr(credential, '.') == NULL)
        return zeno_fail(why, "the server needs a connect token%s",
                         credential[0] != '\0' ? ", and what was given is not one" : "");
    zeno_token token;
    if (!zeno_token_is_signed(credential, &access->secrets.token_keys, why) ||
        !zeno_token_read(credential, &token, why) || !zeno_token_is_current(&token, unix_time(access), why))
        return false;
    if (memcmp(token.server.bytes, access->key.public_key.bytes, sizeof token.server.bytes) != 0)
        return zeno_fail(why, "the connect token is for another server");
    if (zeno_spent_tokens_hold(access->spent_tokens, zeno_token_fingerprint_of(credential)))
        return zeno_fail(why, "the connect token has been used; get a new one");
    *pass = token.pass;
    access->checked_token_expires_at = token.expires_at;
    return true;
}

static zeno_rejection check_credential(zeno_access *access, const char *credential, zeno_grant *pass, zeno_error *why)
{
    pass->may_tune = zeno_proof_matches(access->secrets.tuning_proof, credential);
    zeno_admission admission = pass->may_tune ? ZENO_ADMISSION_OPEN : zeno_access_admission(access);
    if (admission == ZENO_ADMISSION_PASSWORD && !check_password(access, credential, why))
        return ZENO_REJECTION_PASSWORD;
    if (admission == ZENO_ADMISSION_TOKEN && !check_token(access, credential, pass, why))
        return ZENO_REJECTION_TOKEN;
    return ZENO_REJECTION_NONE;
}

/* Bans of addresses come first, so that whoever is banned can neither try passwords nor cost a signature check. */
static zeno_rejection authorize(void *context, const zeno_join_request *request, zeno_grant *pass, zeno_error *why)
{
    zeno_access *access = context;
    access->checked_token_expires_at = 0;
    if (!is_free_of_bans(access, request->host, pass->identity, why))
        return ZENO_REJECTION_BANNED;
    if (request->is_resuming)
        return ZENO_REJECTION_NONE;
    zeno_rejection rejection = check_credential(access, request->credential, pass, why);
    if (pass->identity[0] != '\0' && !is_free_of_bans(access, request->host, pass->identity, why))
        return ZENO_REJECTION_BANNED;
    return rejection;
}

static zeno_rejection spend_token(void *context, const zeno_join_request *request, zeno_error *why)
{
    zeno_access *access = context;
    if (access->checked_token_expires_at == 0)
        return ZENO_REJECTION_NONE;
    if (!zeno_spent_tokens_add(access->spent_tokens, zeno_token_fingerprint_of(request->credential),
                               access->checked_token_expires_at, unix_time(access))) {
        zeno_fail(why, "the server has no room to note this connect token as used; get a new one that expires sooner");
        return ZENO_REJECTION_TOKEN;
    }
    save_soon(access);
    return ZENO_REJECTION_NONE;
}

zeno_authorizer zeno_access_authorizer(zeno_access *access)
{
    return (zeno_authorizer){access, authorize, spend_token};
}
