/* What covers the middle of the screen: the help, the scoreboard and the state of the connection. */
#ifndef ZENO_VIEWER_UI_OVERLAYS_H
#define ZENO_VIEWER_UI_OVERLAYS_H

#include "viewer/ui/ui.h"

void zeno_draw_help(zeno_ui *ui);
void zeno_draw_scores(zeno_ui *ui, const char *title, const zeno_client_scores *scores);
void zeno_draw_status(zeno_ui *ui, const char *server, const zeno_client_status *status, bool is_under_help);

#endif
