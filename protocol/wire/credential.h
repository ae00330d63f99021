/* What a hello may carry to get its client in. Both kinds are good for one server's key alone, so a server that poses
 * as another gets nothing that it could pass on. */
#ifndef ZENO_WIRE_CREDENTIAL_H
#define ZENO_WIRE_CREDENTIAL_H

#include "wire/session_message.h"

enum {
    ZENO_PUBLIC_KEY_BYTES = 32,
    ZENO_PUBLIC_KEY_TEXT_CAPACITY = 2 * ZENO_PUBLIC_KEY_BYTES + 1,
    ZENO_PASSWORD_PROOF_CAPACITY = 65,
};

typedef struct zeno_public_key {
    uint8_t bytes[ZENO_PUBLIC_KEY_BYTES];
} zeno_public_key;

/* Exactly 64 hexadecimal digits, in either case. */
bool zeno_public_key_parse(const char *text, size_t length, zeno_public_key *key);
void zeno_public_key_write(const zeno_public_key *key, char text[ZENO_PUBLIC_KEY_TEXT_CAPACITY]);

/* What is sent in the place of a password, in hex. */
void zeno_password_prove(const char *password, const zeno_public_key *server, char proof[ZENO_PASSWORD_PROOF_CAPACITY]);

/* Finds which server a connect token is for, without checking the token. False for anything that is not a token. */
bool zeno_token_find_server(const char *token, zeno_public_key *server);

#endif
