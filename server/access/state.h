/* The inside of a zeno_access, for access.c and door.c. */
#ifndef ZENO_ACCESS_STATE_H
#define ZENO_ACCESS_STATE_H

#include "access/access.h"
#include "access/ban_list.h"
#include "access/scribe.h"
#include "access/secrets.h"
#include "access/spent_tokens.h"
#include "access/state_dir.h"

struct zeno_access {
    zeno_access_options options; /* without the settings */
    zeno_key_pair key;
    char public_key[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_secrets secrets;
    zeno_ban_list *bans;
    zeno_spent_tokens *spent_tokens;

    zeno_state_paths paths; /* without a state_dir these three are empty, -1 and NULL */
    int lock;
    zeno_scribe *scribe;

    zeno_unix_seconds inspected_token_expires_at; /* 0 unless the last applicant passed with a token */
};

zeno_unix_seconds zeno_access_now(const zeno_access *access);

/* Has the change saved soon, and logs any failure to save an earlier one. */
void zeno_access_note_change(zeno_access *access);

#endif
