/* Players, arrows and the aiming preview. */
#ifndef ZENO_VIEWER_UI_MODELS_H
#define ZENO_VIEWER_UI_MODELS_H

#include "viewer/ui/event_feed.h"

void zeno_draw_players(zeno_ui *ui, const zeno_shown_events *events);
void zeno_draw_arrows(zeno_ui *ui);
void zeno_draw_flight(zeno_ui *ui, const zeno_client_flight *flight, zeno_color color);

/* A soft spot on the ground below the point, to tell its height by. */
void zeno_draw_shadow(zeno_ui *ui, vec3s point, float radius);

#endif
