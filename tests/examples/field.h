/* Capture the flag on a rig, from its two libraries, its config and its map. Tests see it as a client does. */
#ifndef ZENO_TESTS_EXAMPLES_FIELD_H
#define ZENO_TESTS_EXAMPLES_FIELD_H

#include "capture_the_flag/game.h"
#include "rig/rig.h"

#include <criterion/criterion.h>

/* After field_open_duel: one player of each team, on links of 150 ms, who are past their spawn protection. */
extern rig *field;
extern rig_player *red, *blue;

rig_options field_options(void);
void field_open_duel(void);
void field_close(void);

/* These run the rig until all that follows from them has reached the clients. */
void field_put(rig_player *player, double x, double y, double z);
void field_tap(rig_player *player, uint32_t buttons);
void field_kill(rig_player *player);

/* Returns false if the client sees no entity of that name. */
bool field_sees(const rig_player *viewer, const char *name, zeno_entity *entity);
zeno_entity field_entity(const rig_player *viewer, const char *name);
zeno_client_player_details field_details(const rig_player *player);
int32_t field_health(const rig_player *player);

/* Controls that look from the player's chest at a point. */
zeno_client_controls field_aim(const rig_player *player, zeno_xyz target);

/* Takes the client's game events, and counts the lines of chat that hold the text. */
uint32_t field_count_chat(rig_player *player, const char *text);

void field_expect_score(const rig_player *viewer, const char *text);

#endif
