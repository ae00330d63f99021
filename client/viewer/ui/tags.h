/* Where one frame's name tags and labels are, so that none covers another. */
#ifndef ZENO_VIEWER_UI_TAGS_H
#define ZENO_VIEWER_UI_TAGS_H

#include "viewer/render/canvas.h"

#define ZENO_TAG_METRES 45.0f

enum {
    ZENO_MOST_TAGS = 96
};

typedef struct zeno_tags {
    size_t count;
    zeno_area places[ZENO_MOST_TAGS]; /* `x` is the middle and `y` the bottom */
} zeno_tags;

/* A tag that would cover another is moved above it, by up to `most_rise`. Returns false where there is no room. */
bool zeno_tags_place(zeno_tags *tags, zeno_area *tag, float most_rise);

#endif
