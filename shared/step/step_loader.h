/* A game's step from a shared library, and the checks that a linked one gets too. */
#ifndef ZENO_STEP_STEP_LOADER_H
#define ZENO_STEP_STEP_LOADER_H

#include "base/shared_library.h"
#include "rules/parameters.h"

/* Checks the step, and keeps it loaded for as long as the process runs. The path is never searched for. */
const zeno_step *zeno_step_open(const char *path, zeno_error *error);

/* The same, but the step lasts only until the library is closed. A failure leaves nothing open. */
const zeno_step *zeno_step_library_open(zeno_shared_library *library, const char *path, zeno_error *error);

/* Accepts every version from 1 to ZENO_STEP_VERSION, and NULL, which is no step. */
bool zeno_step_check(const zeno_step *step, zeno_error *error);

#endif
