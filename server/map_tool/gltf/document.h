/* A glTF file as it is being read: its JSON, and its lists, whose entries refer to each other by number. An entry is
 * decoded when it is first needed, so what only materials or animations use is never looked at. */
#ifndef ZENO_MAP_TOOL_GLTF_DOCUMENT_H
#define ZENO_MAP_TOOL_GLTF_DOCUMENT_H

#include "map_tool/model/model.h"
#include "json/json.h"

typedef enum zeno_gltf_list {
    ZENO_GLTF_BUFFERS,
    ZENO_GLTF_VIEWS,
    ZENO_GLTF_ACCESSORS,
    ZENO_GLTF_MESHES,
    ZENO_GLTF_NODES,
    ZENO_GLTF_SKINS,
    ZENO_GLTF_SCENES,
    ZENO_GLTF_LISTS,
} zeno_gltf_list;

typedef struct zeno_gltf_entry {
    const cJSON *json;
    void *decoded; /* bytes, an accessor's numbers, a mesh's shape, or a node's frame in the model */
    size_t size;   /* in bytes, or in an accessor's elements */
    bool is_used, is_bone, is_open;
} zeno_gltf_entry;

typedef struct zeno_gltf {
    zeno_model *model;
    zeno_json json;
    zeno_file binary_chunk;
    zeno_gltf_entry *entries[ZENO_GLTF_LISTS];
    uint32_t counts[ZENO_GLTF_LISTS];
    zeno_error *error;
} zeno_gltf;

bool zeno_gltf_open(zeno_gltf *gltf, const char *path, zeno_file content, bool is_glb, bool *is_version_1);

/* The entry whose number is `reference`, or the value of `key`, which must be there. */
zeno_gltf_entry *zeno_gltf_entry_at(const zeno_gltf *gltf, zeno_gltf_list list, const cJSON *reference);
zeno_gltf_entry *zeno_gltf_follow(const zeno_gltf *gltf, zeno_gltf_list list, const cJSON *object, const char *key);

/* Leaves `value` as it is if the key is absent. */
bool zeno_gltf_whole(const zeno_gltf *gltf, const cJSON *object, const char *key, uint32_t *value);

/* Empty if the key is absent or is no string. */
const char *zeno_gltf_text(const cJSON *object, const char *key);

/* Puts the file's name before an error that did not come from the JSON. Returns false. */
bool zeno_gltf_fail(const zeno_gltf *gltf);
void *zeno_gltf_allocate(const zeno_gltf *gltf, uint64_t count, size_t size);

#endif
