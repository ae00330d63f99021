/* The small match that the conversations are set in, and real ones recorded there to start from. */
#ifndef ZENO_TESTS_FUZZ_FIXTURE_H
#define ZENO_TESTS_FUZZ_FIXTURE_H

#include "fuzz/game.h"
#include "fuzz/script.h"
#include "library/instance.h"
#include "match/match.h"

#define FUZZ_START_TIME (1000 * ZENO_SECOND)
#define FUZZ_TICK (ZENO_SECOND / 20)

enum {
    FUZZ_START_TICK = 100,
    FUZZ_RECORDED_TICKS = 36,
    FUZZ_MOST_TICKS = 160,
    /* An action below this is a message on that channel. */
    FUZZ_ACTION_HANG_UP = ZENO_CHANNEL_COUNT,
    FUZZ_ACTION_LONG_WAIT,
    FUZZ_ACTION_HOST, /* the server's operator, or the client's player, does something */
};

typedef enum fuzz_role {
    FUZZ_ROLE_FIGHTER,
    FUZZ_ROLE_TUNER,
    FUZZ_ROLE_SPECTATOR,
    FUZZ_ROLE_COUNT,
} fuzz_role;

const zeno_map *fuzz_fixture_map(void);
uint32_t fuzz_fixture_peer_capacity(void);

/* At 20 Hz, with two bots and the game of game.h. Its log lines must be plain text. */
zeno_match *fuzz_fixture_match(zeno_transport *transport, zeno_authorizer authorizer);

/* Lets everybody tune, and takes the credential as the identity. */
zeno_authorizer fuzz_fixture_authorizer(void);

/* One of a cycle of things that a player does. */
void fuzz_fixture_act(zeno_client *client, uint32_t turn);

/* A real client plays against a real match. These are what each sent. */
void fuzz_fixture_record(fuzz_role role, fuzz_script *from_client, fuzz_script *from_server);

#endif
