/* Real time, as an argument: nanoseconds on a clock that never jumps, whose zero means nothing. */
#ifndef ZENO_BASE_DURATION_H
#define ZENO_BASE_DURATION_H

#include <stdint.h>

typedef int64_t zeno_nanoseconds;

#define ZENO_MICROSECOND INT64_C(1000)
#define ZENO_MILLISECOND INT64_C(1000000)
#define ZENO_SECOND INT64_C(1000000000)

#endif
