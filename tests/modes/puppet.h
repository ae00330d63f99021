/* A game mode that notes what it hears and whose strings a test pulls, in a rig. It spawns each player who joins at
 * x = 10 times their id, and nobody who dies. */
#ifndef ZENO_TESTS_MODES_PUPPET_H
#define ZENO_TESTS_MODES_PUPPET_H

#include "match/networks.h"

#include <string.h>

typedef struct puppet_notes {
    zeno_game *game;
    rig *rig;
    char heard[4096]; /* as in "join 0; hit 1 by 0 with lob; " */
    uint32_t states;  /* created and not yet destroyed */
    uint64_t ticks;
    uint64_t messages;
    zeno_game_hit hit;

    bool vetoes;
    bool refuses_maps;
    void (*on_join)(zeno_game *game, uint32_t player);
    void (*on_message)(zeno_game *game, uint32_t player);
} puppet_notes;

extern puppet_notes puppet;
extern const zeno_mode PUPPET;

/* `options` may be NULL, and its mode is replaced. The rig lasts until puppet_close, a suite's `.fini`. */
zeno_game *puppet_open(const rig_options *options);
void puppet_close(void);

/* Joins over a link of 60 ms and waits until the player stands, with no corrections counted and nothing heard. */
rig_player *puppet_join(void);

/* Connects, and is granted the identity if the rig's authorizer is PUPPET_DOORKEEPER. */
rig_player *puppet_join_as(const char *identity, bool spectates);
extern const zeno_authorizer PUPPET_DOORKEEPER;

zeno_game_player puppet_view(uint32_t player);

/* Runs for a while, and checks all that the mode has heard since the last check. */
void puppet_expect(double seconds, const char *heard);

/* The oldest message that the client has not read, as text; "" if there is none. */
const char *next_message(const rig_player *player);

/* One of the libraries that this folder builds, which stays loaded. */
const zeno_mode *load_mode(const char *name);

#define XYZ(...) ((zeno_game_xyz){__VA_ARGS__})
#define NOBODY ZENO_GAME_NOBODY

#endif
