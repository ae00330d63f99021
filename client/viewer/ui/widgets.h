/* Panels that are laid out from the top down, anew in every frame. */
#ifndef ZENO_VIEWER_UI_WIDGETS_H
#define ZENO_VIEWER_UI_WIDGETS_H

#include "base/printf_format.h"
#include "viewer/render/canvas.h"

#define ZENO_MARGIN 14.0f
#define ZENO_BODY_TEXT 13.0f
#define ZENO_ROW_HEIGHT 19.0f

/* The mouse while it is free, in the canvas's units. */
typedef struct zeno_cursor {
    vec2s place;
    vec2s pressed_at;
    bool is_down;
    bool was_pressed; /* since the last frame; a panel under the press takes it */
} zeno_cursor;

typedef struct zeno_panel {
    zeno_canvas *canvas;
    zeno_cursor *cursor;
    zeno_area frame;
    float x, y, width; /* of the next row */
    size_t first_vertex;
} zeno_panel;

typedef struct zeno_slider {
    const char *label;
    const char *unit;
    double least, most, step;
    int decimals;
    zeno_color color;
} zeno_slider;

/* `note` stands to the right of the title. */
zeno_panel zeno_panel_begin(zeno_canvas *canvas, zeno_cursor *cursor, zeno_area frame, const char *title,
                            const char *note);

/* Makes the background as high as the rows have turned out. */
void zeno_panel_end(zeno_panel *panel);

void zeno_panel_heading(zeno_panel *panel, const char *text);
ZENO_PRINTF(3, 4) void zeno_panel_value(zeno_panel *panel, const char *label, const char *format, ...);

/* A dot and a label, two to a row. `index` counts from 0, and the count is even. */
void zeno_panel_lamp(zeno_panel *panel, size_t index, const char *label, zeno_color color, bool is_lit);

/* Both return true while the person is using them. */
bool zeno_panel_slider(zeno_panel *panel, const zeno_slider *slider, double *value);
bool zeno_panel_button(zeno_panel *panel, const char *label);

/* A bar with a knob, at a share from 0 to 1, which the person may drag. */
bool zeno_panel_track(zeno_panel *panel, zeno_color color, double *share);

/* A key's cap, with `y` as its middle. Returns its width and a gap. */
float zeno_draw_key(zeno_canvas *canvas, float x, float y, zeno_alignment alignment, zeno_color face, const char *name);

/* The nearest value that the slider can take. */
double zeno_slider_snap(const zeno_slider *slider, double value);

#endif
