/* An input that is a conversation: steps with a mark between them, so that a mutation which changes the length of one
 * leaves the others whole. A step is a byte that says what to do, and then its payload. */
#ifndef ZENO_TESTS_FUZZ_SCRIPT_H
#define ZENO_TESTS_FUZZ_SCRIPT_H

#include "fuzz/target.h"

enum {
    FUZZ_MOST_SCRIPT_BYTES = 8192,
    FUZZ_MOST_STEP_TICKS = 7,
};

typedef struct fuzz_step {
    uint32_t action; /* 0 to 7 */
    uint32_t actor;  /* 0 to 3 */
    uint32_t ticks;  /* to let pass first */
    const uint8_t *bytes;
    size_t size;
} fuzz_step;

/* Set the first two fields. */
typedef struct fuzz_script_reader {
    const uint8_t *rest;
    size_t size;
    uint8_t *payload;
} fuzz_script_reader;

/* Each payload is in a block of its own, so that reading past it is caught. Read on until this returns false. */
bool fuzz_script_next(fuzz_script_reader *reader, size_t most_payload_bytes, fuzz_step *step);

typedef struct fuzz_script {
    size_t size;
    uint8_t bytes[FUZZ_MOST_SCRIPT_BYTES];
} fuzz_script;

/* A step that does not fit is left out. */
void fuzz_script_add(fuzz_script *script, fuzz_step step);

#endif
