/* Sliders for the rules and the step's parameters, and saving the result. */
#ifndef ZENO_VIEWER_UI_TUNING_PANEL_H
#define ZENO_VIEWER_UI_TUNING_PANEL_H

#include "viewer/ui/ui.h"

enum {
    ZENO_TUNED_RULES = 7,
    ZENO_MOST_SLIDERS = ZENO_TUNED_RULES + ZENO_STEP_MOST_PARAMETERS,
};

/* The server announces a change ahead, so a slider shows what was asked for until it holds. */
typedef struct zeno_tuner {
    bool is_shown;
    size_t selected;
    size_t first_shown; /* when not all fit */
    double asked[ZENO_MOST_SLIDERS];
    double asked_until_seconds[ZENO_MOST_SLIDERS];
} zeno_tuner;

void zeno_tuning_act(zeno_ui *ui, zeno_tuner *tuner, zeno_action action, double sign);
void zeno_draw_tuning(zeno_ui *ui, zeno_tuner *tuner, float left);

#endif
