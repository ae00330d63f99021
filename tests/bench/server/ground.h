/* The maps of the server's workloads. All are the benchmarks' terrain. */
#ifndef ZENO_TESTS_BENCH_SERVER_GROUND_H
#define ZENO_TESTS_BENCH_SERVER_GROUND_H

#include "map/map.h"

typedef enum ground_kind {
    GROUND_OPEN,  /* spawns all over it */
    GROUND_PEN,   /* spawns within a fence, whose corners are under 20 m apart */
    GROUND_RANGE, /* the open ground, with two decks above the hills that nobody can climb onto */
} ground_kind;

/* The decks are this high. One is over the middle of the terrain, and the other this far from it along z. */
#define GROUND_DECK_HEIGHT 8.0
#define GROUND_RANGE_METRES 40.0

zeno_map *ground_create(ground_kind kind, zeno_error *error);

#endif
