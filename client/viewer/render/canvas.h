/* One frame's flat shapes and text. Places are in units from the top left, and a window is at least 1280 by 720 of them
 * unless that would make the text too small to read. */
#ifndef ZENO_VIEWER_RENDER_CANVAS_H
#define ZENO_VIEWER_RENDER_CANVAS_H

#include "base/printf_format.h"
#include "viewer/render/batch.h"
#include "viewer/render/font.h"

typedef struct zeno_canvas {
    zeno_font *font;
    float width, height;
    float scale; /* pixels to a unit */
    zeno_batch batch;
} zeno_canvas;

typedef struct zeno_area {
    float x, y, width, height;
} zeno_area;

typedef enum zeno_alignment {
    ZENO_LEFT,
    ZENO_CENTRE,
    ZENO_RIGHT,
} zeno_alignment;

typedef struct zeno_pen {
    float size;
    zeno_color color;
    zeno_alignment alignment;
    bool bold;
    bool outlined;    /* for text with no panel behind it */
    float most_width; /* longer text ends in an ellipsis; 0 for no limit */
} zeno_pen;

void zeno_canvas_begin(zeno_canvas *canvas, int pixels_wide, int pixels_high);

void zeno_canvas_fill(zeno_canvas *canvas, zeno_area area, zeno_color color);
void zeno_canvas_round(zeno_canvas *canvas, zeno_area area, float radius, zeno_color color);
void zeno_canvas_line(zeno_canvas *canvas, vec2s from, vec2s to, float width, zeno_color color);

/* A track, filled from the left by a share from 0 to 1. */
void zeno_canvas_bar(zeno_canvas *canvas, zeno_area area, float share, zeno_color color);

/* Colours the window's corners and edges, and leaves a share of its middle clear. */
void zeno_canvas_vignette(zeno_canvas *canvas, float clear_share, zeno_color color);

float zeno_canvas_measure(zeno_canvas *canvas, zeno_pen pen, const char *text);

/* `y` is the middle of the line. Returns the width. */
ZENO_PRINTF(5, 6) float zeno_canvas_text(zeno_canvas *canvas, float x, float y, zeno_pen pen, const char *format, ...);

/* Breaks the text at spaces to fit the pen's width. Returns the `y` of the line after it. */
float zeno_canvas_paragraph(zeno_canvas *canvas, float x, float y, zeno_pen pen, const char *text);

/* The width and height that the paragraph would take. */
vec2s zeno_canvas_measure_paragraph(zeno_canvas *canvas, zeno_pen pen, const char *text);

#endif
