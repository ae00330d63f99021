/* The floor: a bare recvmmsg and sendmmsg loop at 60 Hz, which moves a server's datagrams and does nothing else. */
#ifndef ZENO_TESTS_BENCH_SERVER_FLOOR_H
#define ZENO_TESTS_BENCH_SERVER_FLOOR_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Rates are datagrams for each client and second. */
typedef struct traffic {
    uint32_t clients;
    double up_rate, down_rate;
    size_t up_bytes, down_bytes;
} traffic;

/* Gives the loop's processor time for each client and second: the median of five floors. */
bool floor_measure(const traffic *load, double *microseconds, zeno_error *error);

#endif
