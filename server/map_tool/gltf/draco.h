/* The C face of Draco's decoder. */
#ifndef ZENO_MAP_TOOL_GLTF_DRACO_H
#define ZENO_MAP_TOOL_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The lists are the holder's to free, even after a failure. */
typedef struct zeno_draco_mesh {
    double *coordinates; /* three to a vertex, not normalized */
    uint32_t *corners;   /* three to a triangle */
    size_t vertex_count, corner_count;
    char failure[128];
} zeno_draco_mesh;

bool zeno_draco_decode(const void *bytes, size_t size, uint32_t position_id, zeno_draco_mesh *result);

#ifdef __cplusplus
}
#endif

#endif
