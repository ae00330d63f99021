/* Affine transforms in doubles, so that a deep tree of nodes loses no precision. */
#ifndef ZENO_MAP_TOOL_MODEL_FRAME_H
#define ZENO_MAP_TOOL_MODEL_FRAME_H

#include "sim/vector.h"

/* Each row gives one coordinate of the result; its last number is the translation. */
typedef struct zeno_frame {
    double rows[3][4];
} zeno_frame;

zeno_frame zeno_frame_scaling(double x, double y, double z);

/* Applies `inner` first. */
zeno_frame zeno_frame_compose(const zeno_frame *outer, const zeno_frame *inner);

zeno_position zeno_frame_apply(const zeno_frame *frame, zeno_position point);
bool zeno_frame_mirrors(const zeno_frame *frame);

#endif
