/* What a game tells the person in its own words: the mode's status texts, and the step's vars and buttons. */
#ifndef ZENO_VIEWER_UI_GAME_HUD_H
#define ZENO_VIEWER_UI_GAME_HUD_H

#include "viewer/ui/ui.h"

/* At the top of the window. Returns where there is room below them. */
float zeno_draw_status_texts(zeno_ui *ui);

/* The named vars of whoever is followed, as far as they are known, and a player's named buttons with their keys. */
void zeno_draw_step_panel(zeno_ui *ui, uint32_t held, float right);

#endif
