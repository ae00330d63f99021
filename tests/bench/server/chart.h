/* Draws how much of a core the server and the floor use, against the number of players. */
#ifndef ZENO_TESTS_BENCH_SERVER_CHART_H
#define ZENO_TESTS_BENCH_SERVER_CHART_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct chart_point {
    uint32_t players;
    double server_percent, floor_percent;
} chart_point;

/* The points are in rising order of players, and there is at least one. */
bool chart_write(const char *path, const chart_point *points, size_t count, zeno_error *error);

#endif
