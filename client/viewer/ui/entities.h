/* Any game's entities: their shapes, in their colours, and their labels. */
#ifndef ZENO_VIEWER_UI_ENTITIES_H
#define ZENO_VIEWER_UI_ENTITIES_H

#include "viewer/ui/ui.h"

void zeno_draw_entities(zeno_ui *ui);

#endif
