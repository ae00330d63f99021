/* How bad a link is made, for testing. Zeroed conditions are a perfect link. */
#ifndef ZENO_TRANSPORT_LINK_CONDITIONS_H
#define ZENO_TRANSPORT_LINK_CONDITIONS_H

#include <stdint.h>

typedef struct zeno_link_conditions {
    double latency_ms;        /* added to the round trip, half each way */
    double jitter_ms;         /* the round trip varies by up to this, either side; each way by half of it */
    double loss_percent;      /* each way */
    double burst_length;      /* the mean number of datagrams lost in a row; up to 1, losses are independent */
    double duplicate_percent; /* each way */
    uint32_t most_bytes;      /* larger datagrams are dropped; 0 for no limit */
} zeno_link_conditions;

#endif
