/* Limits that a server's settings and the protocol agree on. */
#ifndef ZENO_RULES_LIMITS_H
#define ZENO_RULES_LIMITS_H

enum {
    ZENO_MOST_PLAYERS = 4000,
    ZENO_SERVER_NAME_CAPACITY = 64,
};

#endif
