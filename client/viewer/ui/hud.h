/* What stays on the screen during play: time effects, health, cooldowns and captions. */
#ifndef ZENO_VIEWER_UI_HUD_H
#define ZENO_VIEWER_UI_HUD_H

#include "viewer/ui/ui.h"

void zeno_draw_time_effects(zeno_ui *ui, float top);
void zeno_draw_player_hud(zeno_ui *ui, const zeno_client_player *own, uint32_t arrow_kind);
void zeno_draw_captions(zeno_ui *ui);

#endif
