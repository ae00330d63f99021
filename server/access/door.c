/* The authorizer: whom to let in, and what to tell the rest. */
#include "access/state.h"

#include <inttypes.h>
#include <string.h>

static bool is_free_of_bans(const zeno_access *access, uint32_t host, const char *identity, zeno_error *why)
{
    zeno_unix_seconds now = zeno_access_now(access);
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

static bool check_token(zeno_access *access, const char *credential, zeno_pass *pass, zeno_error *why)
{
    if (strchr(credential, '.') == NULL)
        return zeno_fail(why, "the server needs a connect token%s",
                         credential[0] != '\0' ? ", and what was given is not one" : "");
    zeno_token token;
    if (!zeno_token_is_signed(credential, &access->secrets.token_keys, why) ||
        !zeno_token_read(credential, &token, why) || !zeno_token_is_current(&token, zeno_access_now(access), why))
        return false;
    if (memcmp(token.server.bytes, access->key.public_key.bytes, sizeof token.server.bytes) != 0)
        return zeno_fail(why, "the connect token is for another server");
    if (zeno_spent_tokens_hold(access->spent_tokens, zeno_token_fingerprint_of(credential)))
        return zeno_fail(why, "the connect token has been used; get a new one");
    *pass = token.pass;
    access->inspected_token_expires_at = token.expires_at;
    return true;
}

static zeno_rejection check_credential(zeno_access *access, const char *credential, zeno_pass *pass, zeno_error *why)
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
static zeno_rejection inspect(void *context, const zeno_join_request *applicant, zeno_pass *pass, zeno_error *why)
{
    zeno_access *access = context;
    access->inspected_token_expires_at = 0;
    if (!is_free_of_bans(access, applicant->host, pass->identity, why))
        return ZENO_REJECTION_BANNED;
    if (applicant->is_resuming)
        return ZENO_REJECTION_NONE;
    zeno_rejection rejection = check_credential(access, applicant->credential, pass, why);
    if (pass->identity[0] != '\0' && !is_free_of_bans(access, applicant->host, pass->identity, why))
        return ZENO_REJECTION_BANNED;
    return rejection;
}

static zeno_rejection let_in(void *context, const zeno_join_request *applicant, zeno_error *why)
{
    zeno_access *access = context;
    if (access->inspected_token_expires_at == 0)
        return ZENO_REJECTION_NONE;
    if (!zeno_spent_tokens_add(access->spent_tokens, zeno_token_fingerprint_of(applicant->credential),
                               access->inspected_token_expires_at, zeno_access_now(access))) {
        zeno_fail(why, "the server has no room to note this connect token as used; get a new one that expires sooner");
        return ZENO_REJECTION_TOKEN;
    }
    zeno_access_note_change(access);
    return ZENO_REJECTION_NONE;
}

zeno_authorizer zeno_access_authorizer(zeno_access *access)
{
    return (zeno_authorizer){access, inspect, let_in};
}
