/* Compresses triangles with Draco's own encoder, without loss. */
#ifndef ZENO_TESTS_DRACO_ENCODER_H
#define ZENO_TESTS_DRACO_ENCODER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The positions get the id 0. Returns the size, or 0 if the bytes do not fit. */
size_t draco_encode(const float *coordinates, const uint32_t *corners, int triangle_count, void *bytes,
                    size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
