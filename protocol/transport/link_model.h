/* One direction of a bad link: decides the fate of each datagram. The same seed gives the same fates. */
#ifndef ZENO_TRANSPORT_LINK_MODEL_H
#define ZENO_TRANSPORT_LINK_MODEL_H

#include "base/duration.h"
#include "base/random.h"
#include "transport/link_conditions.h"

#include <stddef.h>

typedef struct zeno_link_model {
    zeno_random random;
    bool lost_last;
} zeno_link_model;

typedef struct zeno_link_fate {
    uint32_t copies; /* 0 if lost, 2 if duplicated */
    zeno_nanoseconds delays[2];
} zeno_link_fate;

zeno_link_fate zeno_link_model_pass(zeno_link_model *model, const zeno_link_conditions *conditions, size_t size);

#endif
