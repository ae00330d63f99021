/* The default mode: a point for each kill, and a respawn where it is quietest. */
#ifndef ZENO_MODE_FREE_FOR_ALL_H
#define ZENO_MODE_FREE_FOR_ALL_H

#include <zeno/mode.h>

const zeno_mode *zeno_free_for_all(void);

#endif
