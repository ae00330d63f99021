/* A thread's floating-point mode: its rounding, its flushing of denormal numbers, and its traps. Zeno's results are
 * exact only in the default mode, and a game may have set another. So every function through which the client library
 * is entered, and that may compute, begins with ZENO_USE_DEFAULT_FLOAT_MODE. That holds to the end of its block. */
#ifndef ZENO_BASE_FLOAT_MODE_H
#define ZENO_BASE_FLOAT_MODE_H

#include <stdint.h>

/* 0 is the default mode. */
typedef uint64_t zeno_float_mode;

/* Sets the default mode, and returns the mode that it found. It writes nothing if that was the default. */
zeno_float_mode zeno_float_mode_enter_default(void);

/* Goes from the default mode to this one. */
void zeno_float_mode_restore(const zeno_float_mode *mode);

#define ZENO_USE_DEFAULT_FLOAT_MODE                                                                    \
    __attribute__((cleanup(zeno_float_mode_restore), unused)) const zeno_float_mode outer_float_mode = \
        zeno_float_mode_enter_default()

#endif
