#include "viewer/ui/tags.h"

bool zeno_tags_place(zeno_tags *tags, zeno_area *tag, float most_rise)
{
    float highest = tag->y - most_rise;
    for (size_t i = 0; i < tags->count && tag->y >= highest;) {
        const zeno_area *other = &tags->places[i++];
        if (fabsf(other->x - tag->x) < 0.5f * (other->width + tag->width) && tag->y > other->y - other->height &&
            other->y > tag->y - tag->height) {
            tag->y = other->y - other->height - 1.0f;
            i = 0;
        }
    }
    if (tag->y < highest || tags->count == ZENO_MOST_TAGS)
        return false;
    tags->places[tags->count++] = *tag;
    return true;
}
