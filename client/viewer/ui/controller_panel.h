/* The local player's controller: its state as numbers, and its contacts and casts in the world. */
#ifndef ZENO_VIEWER_UI_CONTROLLER_PANEL_H
#define ZENO_VIEWER_UI_CONTROLLER_PANEL_H

#include "viewer/ui/ui.h"

void zeno_draw_controller(zeno_ui *ui);

#endif
