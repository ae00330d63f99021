/* What the actions of a game's step leave on the screen: a flash at the chest, and a streak along the look. */
#ifndef ZENO_VIEWER_UI_ACTION_FLASHES_H
#define ZENO_VIEWER_UI_ACTION_FLASHES_H

#include "viewer/ui/ui.h"

typedef struct zeno_action_flashes {
    size_t added;
    zeno_timed_game_event items[ZENO_CLIENT_MOST_EVENTS];
} zeno_action_flashes;

void zeno_action_flashes_add(const zeno_ui *ui, zeno_action_flashes *flashes, const zeno_game_event *action);
void zeno_draw_action_flashes(zeno_ui *ui, const zeno_action_flashes *flashes);

#endif
