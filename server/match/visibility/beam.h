/* A set of lines, as they look from above and from the side. In each view the lines are sorted into a few bins by their
 * angle, and a bin holds a range of offsets. Narrowing a beam to the lines that meet a box never loses one that does.
 */
#ifndef ZENO_MATCH_BEAM_H
#define ZENO_MATCH_BEAM_H

#include "sim/collision/bounds.h"

enum {
    ZENO_CUBE_FACES = 6, /* for each axis the lower, and then the upper */
    ZENO_NO_FACE = ZENO_CUBE_FACES,
    ZENO_TOP_BINS = 10,
    ZENO_BEAM_BINS = 12, /* the rest are of the side view */
};

/* Holds what is within `radius` of the upright segment through `centre`. */
typedef struct zeno_extent {
    zeno_vector centre;
    float half_height;
    float radius;
} zeno_extent;

/* A line's offset is the dot product of its own normal with any of its points, measured from the pivot. */
typedef struct zeno_beam_bins {
    zeno_vector pivot;
    float x[ZENO_BEAM_BINS], y[ZENO_BEAM_BINS], z[ZENO_BEAM_BINS]; /* the normal of each bin's middle angle */
    float spread[ZENO_BEAM_BINS];                                  /* half of its width, in radians */
    /* By the face that a line leaves a cube by: 0, or FLT_MAX if all of the bin's lines head the other way. */
    float barriers[ZENO_CUBE_FACES + 1][ZENO_BEAM_BINS];
} zeno_beam_bins;

/* An empty bin has `least` above `most`. */
typedef struct zeno_beam {
    float least[ZENO_BEAM_BINS], most[ZENO_BEAM_BINS];
} zeno_beam;

/* Chooses the bins for the lines that meet both ends, and returns those lines. */
zeno_beam zeno_beam_between(zeno_extent from, zeno_extent to, zeno_beam_bins *bins);

/* Keeps the lines that meet the box, heading out through the face. Returns false if none is left. */
bool zeno_beam_narrow(const zeno_beam *restrict beam, const zeno_beam_bins *restrict bins, const zeno_bounds *box,
                      uint32_t face, zeno_beam *restrict narrowed);

/* Returns whether the beam has grown. */
bool zeno_beam_join(zeno_beam *restrict beam, const zeno_beam *restrict other);

#endif
