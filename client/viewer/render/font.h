/* The system's sans-serif font, and any other for the characters that it lacks. Glyphs are drawn into an atlas as they
 * are first needed. */
#ifndef ZENO_VIEWER_RENDER_FONT_H
#define ZENO_VIEWER_RENDER_FONT_H

#include "base/error.h"

#include <stdint.h>

enum {
    ZENO_ATLAS_SIDE = 2048
};

typedef struct zeno_font zeno_font;

/* In pixels. */
typedef struct zeno_glyph {
    int atlas_x, atlas_y, width, height;
    int left, top; /* from the pen, which is on the baseline */
    float advance;
} zeno_glyph;

/* Fails if the system has no font. */
zeno_font *zeno_font_open(zeno_error *error);
void zeno_font_close(zeno_font *font);

/* Empties the atlas if it has filled up. */
void zeno_font_begin_frame(zeno_font *font);

/* Takes one character off the front of `*text`, which is not empty. One that no font has is drawn as a box, and a byte
 * that is not UTF-8 as U+FFFD. */
zeno_glyph zeno_font_next_glyph(zeno_font *font, const char **text, int pixel_size, bool bold);

/* The atlas, one byte to a texel. `changed_rows` is how many rows from the top must be read again since last time. */
const uint8_t *zeno_font_take_atlas(zeno_font *font, int *changed_rows);

#endif
