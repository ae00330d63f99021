/* What is fuzzed. A target aborts when a promise is broken; the sanitizers catch the rest. */
#ifndef ZENO_TESTS_FUZZ_TARGET_H
#define ZENO_TESTS_FUZZ_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void fuzz_seed_sink(const void *bytes, size_t size);

typedef struct fuzz_target {
    /* Returns whether the input got all the way in, as every seed must. */
    bool (*run)(const uint8_t *bytes, size_t size);

    /* Seeds come from the encoders and from real matches, so they follow every change of format. */
    void (*make_seeds)(fuzz_seed_sink *sink);
} fuzz_target;

extern const fuzz_target FUZZ_CONFIG, FUZZ_HANDSHAKE, FUZZ_INPUT, FUZZ_MAP, FUZZ_SERVER, FUZZ_SNAPSHOT, FUZZ_TOKEN;
extern const fuzz_target FUZZ_RECORDING, FUZZ_SCTP, FUZZ_WEBRTC;

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* Makes libsodium's random bytes start over from a fixed seed, so that an input does the same each time. */
void fuzz_restart_randomness(void);

/* The path of a file in memory that holds these bytes until the next call. */
const char *fuzz_file_of(const void *bytes, size_t size);

/* A copy that ends with a NUL, for the caller to free. */
char *fuzz_text_of(const uint8_t *bytes, size_t size);

void fuzz_require_plain(const char *text);

#endif
