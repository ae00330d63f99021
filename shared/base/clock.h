/* The machine's steady clock. Most code takes the time as an argument instead. */
#ifndef ZENO_BASE_CLOCK_H
#define ZENO_BASE_CLOCK_H

#include "base/duration.h"

/* On POSIX, this is CLOCK_MONOTONIC. */
zeno_nanoseconds zeno_clock_now(void);

/* Good to about a millisecond. Returns early when a signal is handled. */
void zeno_clock_sleep(zeno_nanoseconds duration);

#endif
