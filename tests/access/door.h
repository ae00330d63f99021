/* A server's access in the test's scratch folder, on a clock that the test sets. */
#ifndef ZENO_TESTS_ACCESS_DOOR_H
#define ZENO_TESTS_ACCESS_DOOR_H

#include "access/access.h"
#include "access/token.h"
#include "end_to_end/process.h"

#define DOOR_START_TIME 1800000000

typedef struct door {
    zeno_settings settings;
    char *environment[4];
    zeno_unix_seconds now;
    zeno_key_pair backend;
    zeno_access *access;
    const char *address; /* that applicants come from */

    zeno_pass pass; /* these two are of the last applicant, or of the last failure */
    zeno_error why;
    char last_log_line[512];
} door;

extern door the_door;

/* For a suite's `init` and `fini`. The first also writes the backend's public key to the file "keys". */
void door_prepare(void);
void door_remove(void);

void door_set(const char *key, const char *value);

/* Closes it first if it is open. */
bool door_try_to_open(void);
void door_open(void);

zeno_public_key door_key(void);

/* As a newcomer, with room for them. */
zeno_rejection door_enter(const char *credential);
zeno_rejection door_enter_with_password(const char *password);

/* These live until the next call to either. In the claims, '$' stands for the server's key. */
const char *door_mint(const char *identity, zeno_unix_seconds seconds);
const char *door_sign(const char *header, const char *claims);

uint32_t door_ban(zeno_ban_request request);
size_t door_count_bans(void);

#endif
