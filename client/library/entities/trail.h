/* The latest places of a plain entity that keeps moving, and where between them to draw it. Like another player it is
 * drawn a little in the past. A move after a rest, or one too long to be travel, is shown at once. */
#ifndef ZENO_LIBRARY_ENTITIES_TRAIL_H
#define ZENO_LIBRARY_ENTITIES_TRAIL_H

#include "library/timing/clock.h"
#include "wire/entity_record.h"

enum {
    ZENO_TRAIL_SAMPLES = 16
};

typedef struct zeno_trail_sample {
    zeno_tick tick;
    zeno_entity_place place;
} zeno_trail_sample;

/* Zeroed, it is empty. */
typedef struct zeno_trail {
    uint32_t count;
    /* It is drawn `delay` ticks behind the view clock, which slides toward `usual_gap` from when it was set. */
    double usual_gap;
    double delay;
    double delay_set_at;
    zeno_trail_sample samples[ZENO_TRAIL_SAMPLES];
} zeno_trail;

void zeno_trail_add(zeno_trail *trail, const zeno_clock *clock, zeno_trail_sample sample);

/* The trail is not empty. */
zeno_entity_place zeno_trail_place(const zeno_trail *trail, const zeno_clock *clock);

#endif
