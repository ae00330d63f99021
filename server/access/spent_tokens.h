/* The connect tokens that have been used and have not yet expired, in a hash table of a fixed size. Its file is the
 * same table. A change rewrites one bucket of one disk sector in place, so there is no log to compact and no crash can
 * spoil another entry. One thread spends, and another may save. */
#ifndef ZENO_ACCESS_SPENT_TOKENS_H
#define ZENO_ACCESS_SPENT_TOKENS_H

#include "access/token.h"

typedef struct zeno_spent_tokens zeno_spent_tokens;

/* `path` outlives the table. NULL keeps it in memory alone. A file that was cut short is refused. */
zeno_spent_tokens *zeno_spent_tokens_open(const char *path, zeno_error *error);
void zeno_spent_tokens_close(zeno_spent_tokens *table);

bool zeno_spent_tokens_hold(const zeno_spent_tokens *table, zeno_token_fingerprint token);

/* False if there is no room, which is first likely at about 60,000 tokens. Nothing is forgotten to make room. */
bool zeno_spent_tokens_add(zeno_spent_tokens *table, zeno_token_fingerprint token, zeno_unix_seconds expires_at,
                           zeno_unix_seconds now);

/* Writes what has changed. */
bool zeno_spent_tokens_save(zeno_spent_tokens *table, zeno_error *error);

#endif
