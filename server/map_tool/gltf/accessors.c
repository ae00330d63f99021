#include "map_tool/gltf/accessors.h"

#include "map_tool/gltf/buffers.h"
#include "map_tool/gltf/extensions.h"

#include <math.h>
#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    INT,
    UNSIGNED_INT,
    FLOAT,
};

static const struct {
    size_t size;
    double most;
} COMPONENTS[] = {{1, INT8_MAX},  {1, UINT8_MAX},  {2, INT16_MAX}, {2, UINT16_MAX},
                  {4, INT32_MAX}, {4, UINT32_MAX}, {4, 0}};

static double component_at(const char *bytes, uint32_t type)
{
    union {
        uint32_t whole;
        float real;
    } number = {0};
    memcpy(&number, bytes, COMPONENTS[type - BYTE].size);
    if (type == FLOAT)
        return (double)number.real;
    double most = COMPONENTS[type - BYTE].most; /* Only a negative number's bits are more. */
    return number.whole > most ? number.whole - 2.0 * (most + 1.0) : number.whole;
}

static bool read_type(const zeno_gltf *gltf, const cJSON *object, uint32_t *type)
{
    return zeno_json_require(&gltf->json, object, "componentType") &&
           zeno_json_whole(&gltf->json, zeno_json_member(object, "componentType"), BYTE, FLOAT, type);
}

/* Reads from the view that `object` names, in the type that `typed` gives. */
static double *read_elements(const zeno_gltf *gltf, const cJSON *object, const cJSON *typed, size_t count, size_t width)
{
    const zeno_gltf_entry *view = zeno_gltf_view(gltf, object);
    uint32_t type = FLOAT;
    uint32_t offset = 0;
    uint32_t stride = 0;
    if (!view || !read_type(gltf, typed, &type) || !zeno_gltf_whole(gltf, object, "byteOffset", &offset) ||
        !zeno_json_whole(&gltf->json, zeno_json_member(view->json, "byteStride"), 0, UINT16_MAX, &stride))
        return NULL;
    size_t size = COMPONENTS[type - BYTE].size;
    size_t step = stride > 0 ? stride : width * size;
    if (count > 0 && offset + (count - 1) * step + width * size > view->size) {
        zeno_json_fail(&gltf->json, object, "ends past the %zu bytes of its buffer view", view->size);
        return NULL;
    }
    double *values = zeno_gltf_allocate(gltf, count, width * sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        for (size_t j = 0; j < width; j++)
            values[i * width + j] = component_at((const char *)view->decoded + offset + i * step + j * size, type);
    return values;
}

static bool apply_sparse(const zeno_gltf *gltf, const cJSON *sparse, zeno_gltf_entry *accessor, size_t width)
{
    uint32_t count = 0;
    if (!zeno_json_require(&gltf->json, sparse, "indices") || !zeno_json_require(&gltf->json, sparse, "values") ||
        !zeno_json_require(&gltf->json, sparse, "count") || !zeno_gltf_whole(gltf, sparse, "count", &count))
        return false;
    const cJSON *indices = zeno_json_member(sparse, "indices");
    const double *places = read_elements(gltf, indices, indices, count, 1);
    const double *values =
        places ? read_elements(gltf, zeno_json_member(sparse, "values"), accessor->json, count, width) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        if (!(places[i] >= 0.0 && places[i] < (double)accessor->size))
            return zeno_json_fail(&gltf->json, indices, "names element %g of only %zu", places[i], accessor->size);
        memcpy((double *)accessor->decoded + (size_t)places[i] * width, values + i * width, width * sizeof *values);
    }
    return values != NULL;
}

void zeno_gltf_normalize(const cJSON *accessor, double *values, size_t count)
{
    double type = cJSON_GetNumberValue(zeno_json_member(accessor, "componentType"));
    if (cJSON_IsTrue(zeno_json_member(accessor, "normalized")) && type >= BYTE && type <= UNSIGNED_INT)
        for (size_t i = 0; i < count; i++)
            values[i] = fmax(values[i] / COMPONENTS[(int)type - BYTE].most, -1.0);
}

static bool decode(const zeno_gltf *gltf, zeno_gltf_entry *accessor, size_t width)
{
    const cJSON *json = accessor->json;
    uint32_t count = 0;
    if (!zeno_gltf_check_extensions(gltf, json) || !zeno_json_require(&gltf->json, json, "count") ||
        !zeno_gltf_whole(gltf, json, "count", &count))
        return false;
    accessor->size = count;
    accessor->decoded = zeno_json_member(json, "bufferView") ? read_elements(gltf, json, json, count, width)
                                                             : zeno_gltf_allocate(gltf, count, width * sizeof(double));
    const cJSON *sparse = zeno_json_member(json, "sparse");
    if (!accessor->decoded || (sparse && !apply_sparse(gltf, sparse, accessor, width)))
        return false;
    zeno_gltf_normalize(json, accessor->decoded, count * width);
    return true;
}

bool zeno_gltf_accessor(const zeno_gltf *gltf, const cJSON *object, const char *key, size_t width,
                        zeno_gltf_numbers *numbers)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    zeno_gltf_entry *accessor = zeno_gltf_follow(gltf, ZENO_GLTF_ACCESSORS, object, key);
    if (!accessor)
        return false;
    if (strcmp(zeno_gltf_text(accessor->json, "type"), types[width]) != 0)
        return zeno_json_fail(&gltf->json, accessor->json, "is used for %s, so its type must be %s", key, types[width]);
    if (!accessor->decoded && !decode(gltf, accessor, width))
        return false;
    *numbers = (zeno_gltf_numbers){accessor->decoded, accessor->size};
    return true;
}
