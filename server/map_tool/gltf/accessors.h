/* The numbers of glTF's accessors, as doubles, whatever their type, stride and sparseness. */
#ifndef ZENO_MAP_TOOL_GLTF_ACCESSORS_H
#define ZENO_MAP_TOOL_GLTF_ACCESSORS_H

#include "map_tool/gltf/document.h"

typedef struct zeno_gltf_numbers {
    const double *values;
    size_t count; /* of elements */
} zeno_gltf_numbers;

/* Reads the accessor that `key` names, whose elements must have `width` numbers: 1, 3, 4 or 16. */
bool zeno_gltf_accessor(const zeno_gltf *gltf, const cJSON *object, const char *key, size_t width,
                        zeno_gltf_numbers *numbers);

/* Scales whole numbers to the range from -1 to 1, if the accessor calls for that. */
void zeno_gltf_normalize(const cJSON *accessor, double *values, size_t count);

#endif
