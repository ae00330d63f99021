#include "map_tool/gltf/buffers.h"

#include "map_tool/gltf/extensions.h"
#include "map_tool/model/linked_file.h"

#include <meshoptimizer.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static bool read_data_uri(const zeno_gltf *gltf, const cJSON *uri, zeno_gltf_entry *buffer)
{
    const char *marker = strstr(uri->valuestring, ";base64,");
    const char *text = marker ? marker + strlen(";base64,") : "";
    size_t length = strlen(text);
    size_t capacity = length / 4 * 3 + 2;
    buffer->decoded = zeno_gltf_allocate(gltf, capacity, 1);
    return buffer->decoded &&
           ((marker && sodium_base642bin(buffer->decoded, capacity, text, length, "=\r\n", &buffer->size, NULL,
                                         sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0) ||
            zeno_json_fail(&gltf->json, uri, "is a data URI that is not valid base64"));
}

static bool read_linked_file(const zeno_gltf *gltf, const cJSON *uri, zeno_gltf_entry *buffer)
{
    char path[ZENO_PATH_CAPACITY];
    zeno_file file;
    if (!zeno_linked_file_find(gltf->json.path, uri->valuestring, path, &file.size))
        return zeno_json_fail(&gltf->json, uri, "is \"%.200s\", but there is no such file beside the model",
                              uri->valuestring);
    if (!zeno_file_read(path, ZENO_MODEL_MOST_FILE_BYTES, &file, gltf->error) ||
        !zeno_model_adopt(gltf->model, file.bytes, file.size, free, gltf->error))
        return zeno_gltf_fail(gltf);
    buffer->decoded = file.bytes;
    buffer->size = file.size;
    return true;
}

static bool read_buffer(const zeno_gltf *gltf, zeno_gltf_entry *buffer)
{
    if (!zeno_gltf_check_extensions(gltf, buffer->json))
        return false;
    const cJSON *uri = zeno_json_member(buffer->json, "uri");
    if (cJSON_IsString(uri))
        return strncmp(uri->valuestring, "data:", 5) == 0 ? read_data_uri(gltf, uri, buffer)
                                                          : read_linked_file(gltf, uri, buffer);
    if (buffer != gltf->entries[ZENO_GLTF_BUFFERS] || !gltf->binary_chunk.bytes)
        return zeno_json_fail(&gltf->json, buffer->json, "has no uri, and so no bytes");
    buffer->decoded = gltf->binary_chunk.bytes;
    buffer->size = gltf->binary_chunk.size;
    return true;
}

/* Finds the bytes that a view, or its meshopt extension, points to. */
static bool read_range(const zeno_gltf *gltf, const cJSON *object, zeno_gltf_entry *range)
{
    zeno_gltf_entry *buffer = zeno_gltf_follow(gltf, ZENO_GLTF_BUFFERS, object, "buffer");
    uint32_t offset = 0;
    uint32_t size = 0;
    if (!buffer || (!buffer->decoded && !read_buffer(gltf, buffer)) ||
        !zeno_gltf_whole(gltf, object, "byteOffset", &offset) || !zeno_gltf_whole(gltf, object, "byteLength", &size))
        return false;
    if ((uint64_t)offset + size > buffer->size)
        return zeno_json_fail(&gltf->json, object, "ends past the %zu bytes of its buffer", buffer->size);
    range->decoded = (char *)buffer->decoded + offset;
    range->size = size;
    return true;
}

typedef int decoder(void *target, size_t count, size_t stride, const unsigned char *source, size_t size);
typedef void filter(void *elements, size_t count, size_t stride);

/* The library asserts what these two check. */
static decoder *choose_decoder(const char *mode, uint32_t count, uint32_t stride)
{
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride > 0 && stride <= 256 && stride % 4 == 0)
        return meshopt_decodeVertexBuffer;
    if (strcmp(mode, "TRIANGLES") == 0 && (stride == 2 || stride == 4) && count % 3 == 0)
        return meshopt_decodeIndexBuffer;
    return strcmp(mode, "INDICES") == 0 && (stride == 2 || stride == 4) ? meshopt_decodeIndexSequence : NULL;
}

static filter *choose_filter(const char *name, uint32_t stride)
{
    if (strcmp(name, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct;
    if (strcmp(name, "QUATERNION") == 0 && stride == 8)
        return meshopt_decodeFilterQuat;
    return strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

static bool decompress(const zeno_gltf *gltf, const cJSON *meshopt, zeno_gltf_entry *view)
{
    zeno_gltf_entry packed = {0};
    uint32_t count = 0;
    uint32_t stride = 0;
    if (!read_range(gltf, meshopt, &packed) || !zeno_gltf_whole(gltf, meshopt, "count", &count) ||
        !zeno_gltf_whole(gltf, meshopt, "byteStride", &stride))
        return false;
    const char *mode = zeno_gltf_text(meshopt, "mode");
    const char *filter_name = zeno_gltf_text(meshopt, "filter");
    decoder *decode = choose_decoder(mode, count, stride);
    filter *unfilter = choose_filter(filter_name, stride);
    if (!decode || (!unfilter && filter_name[0] != '\0' && strcmp(filter_name, "NONE") != 0))
        return zeno_json_fail(
            &gltf->json, meshopt,
            "has mode \"%.40s\" and filter \"%.40s\" for %u elements of %u bytes, which is not supported", mode,
            filter_name, count, stride);
    view->size = (size_t)count * stride;
    view->decoded = zeno_gltf_allocate(gltf, count, stride);
    if (!view->decoded)
        return false;
    const unsigned char *source = packed.decoded;
    int fault = decode(view->decoded, count, stride, source, packed.size);
    /* The first byte is 0xA0 plus the version. A newer version's data may be too short for an older one's. */
    if (fault != 0 && packed.size > 0 && source[0] == 0xA1 && MESHOPTIMIZER_VERSION < 230)
        return zeno_json_fail(&gltf->json, meshopt,
                              "uses version 1 of the vertex codec, which needs meshoptimizer 0.23 where this build has "
                              "0.%d; export with EXT_meshopt_compression, as gltfpack -cc does",
                              MESHOPTIMIZER_VERSION / 10);
    if (fault != 0)
        return zeno_json_fail(&gltf->json, meshopt, "points to data that meshoptimizer cannot decode");
    if (unfilter)
        unfilter(view->decoded, count, stride);
    return true;
}

const zeno_gltf_entry *zeno_gltf_view(const zeno_gltf *gltf, const cJSON *object)
{
    zeno_gltf_entry *view = zeno_gltf_follow(gltf, ZENO_GLTF_VIEWS, object, "bufferView");
    if (!view || view->decoded)
        return view;
    const cJSON *meshopt = zeno_gltf_extension(view->json, "EXT_meshopt_compression");
    if (!meshopt)
        meshopt = zeno_gltf_extension(view->json, "KHR_meshopt_compression");
    bool read = zeno_gltf_check_extensions(gltf, view->json) &&
                (meshopt ? decompress(gltf, meshopt, view) : read_range(gltf, view->json, view));
    return read ? view : NULL;
}
