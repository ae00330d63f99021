/* Corrections among movers and bubbles, and how well riders are drawn, at 150 ms and 5 % loss. */
#ifndef ZENO_BENCH_RIDING_H
#define ZENO_BENCH_RIDING_H

#include <stdbool.h>

/* Prints a table, and returns whether its targets are met. */
bool riding_measure(void);

#endif
