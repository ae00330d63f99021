/* A world and its events in the terms of the view track and the game track. */
#ifndef ZENO_REPLAY_VIEW_CAPTURE_H
#define ZENO_REPLAY_VIEW_CAPTURE_H

#include "recording/game.h"
#include "sim/world/world.h"

/* What a world does not know of its players, by id. */
typedef struct zeno_view_roster {
    char names[ZENO_MOST_PLAYER_IDS][ZENO_VIEW_NAME_CAPACITY];
    uint16_t generations[ZENO_MOST_PLAYER_IDS]; /* a world's own start again on each map */
} zeno_view_roster;

int32_t zeno_capture_id(zeno_player_id id);
void zeno_capture_world(const zeno_world *world, const zeno_view_roster *roster, zeno_view_frame *frame);

/* With the names, for the types that have them. */
zeno_view_event zeno_capture_match_event(zeno_event_type type, zeno_tick tick, zeno_player_id player,
                                         zeno_player_id other, const zeno_view_roster *roster);

/* Returns false for an event that is not shown to spectators. */
bool zeno_capture_event(const zeno_event *event, zeno_tick tick, const zeno_view_roster *roster,
                        zeno_view_event *shown);

/* Returns false if the event needs none. */
bool zeno_capture_supplement(const zeno_event *event, const zeno_world *world, zeno_view_event *shown);

void zeno_capture_details(const zeno_body *body, int32_t numbers[ZENO_ROW_NUMBERS]);
void zeno_capture_action(const zeno_event *event, int32_t numbers[ZENO_ROW_NUMBERS]);

#endif
