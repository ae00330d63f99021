/* A server's access in the test's scratch folder, on a clock that the test sets. */
#ifndef ZENO_TESTS_ACCESS_FIXTURE_H
#define ZENO_TESTS_ACCESS_FIXTURE_H

#include "access/access.h"
#include "access/token.h"
#include "end_to_end/process.h"

#define FIXTURE_START_TIME 1800000000

typedef struct fixture {
    zeno_settings settings;
    char *environment[4];
    zeno_unix_seconds now;
    zeno_key_pair backend;
    zeno_access *access;
    const char *address; /* that clients come from */

    zeno_grant pass; /* these two are of the last client, or of the last failure */
    zeno_error why;
    char last_log_line[512];
} fixture;

extern fixture the_fixture;

/* For a suite's `init` and `fini`. The first also writes the backend's public key to the file "keys". */
void fixture_prepare(void);
void fixture_remove(void);

void fixture_set(const char *key, const char *value);

/* Closes it first if it is open. */
bool fixture_try_to_open(void);
void fixture_open(void);

zeno_public_key fixture_key(void);

/* As a newcomer, with room for them. */
zeno_rejection fixture_enter(const char *credential);
zeno_rejection fixture_enter_with_password(const char *password);

/* These live until the next call to either. In the claims, '$' stands for the server's key. */
const char *fixture_mint(const char *identity, zeno_unix_seconds seconds);
const char *fixture_sign(const char *header, const char *claims);

uint32_t fixture_ban(zeno_ban_request request);
size_t fixture_count_bans(void);

#endif
