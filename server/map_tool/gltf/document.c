#include "map_tool/gltf/document.h"

#include "json/json_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const char *const LIST_KEYS[ZENO_GLTF_LISTS] = {"buffers", "bufferViews", "accessors", "meshes",
                                                       "nodes",   "skins",       "scenes"};

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool split_glb(zeno_gltf *gltf, zeno_file file, zeno_file *text, bool *is_version_1)
{
    if (file.size < GLB_HEADER_SIZE || memcmp(file.bytes, "glTF", 4) != 0)
        return zeno_fail(gltf->error, "it does not start with a GLB header");
    size_t size = word_at(file.bytes + 8);
    if (size > file.size)
        return zeno_fail(gltf->error, "the model is cut short: it has %zu bytes where its header calls for %zu",
                         file.size, size);
    *is_version_1 = word_at(file.bytes + 4) == 1;
    if (word_at(file.bytes + 4) != 2)
        return zeno_fail(gltf->error, "version %u of GLB is not supported", word_at(file.bytes + 4));
    *text = (zeno_file){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const char *type = file.bytes + at + 4;
        zeno_file chunk = {file.bytes + at + CHUNK_HEADER_SIZE, word_at(file.bytes + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER_SIZE)
            return zeno_fail(gltf->error, "the model is cut short: the chunk at byte %zu does not fit", at);
        if (!text->bytes && memcmp(type, "JSON", 4) == 0)
            *text = chunk;
        else if (!gltf->binary_chunk.bytes && memcmp(type, "BIN", 4) == 0)
            gltf->binary_chunk = chunk;
        at += CHUNK_HEADER_SIZE + (chunk.size + 3) / 4 * 4;
    }
    return true;
}

static void close_json(void *json)
{
    if (json)
        zeno_json_close(json);
    free(json);
}

/* Zeno's own reader limits keys and depth in ways that a valid glTF may pass, so it only explains bad syntax. */
static bool parse(zeno_gltf *gltf, const char *path, zeno_file text)
{
    size_t value_count = 0;
    for (size_t i = 0; i < text.size; i++)
        value_count += text.bytes[i] == ',' || text.bytes[i] == '[' || text.bytes[i] == '{';
    if (value_count > ZENO_JSON_MOST_VALUES)
        return zeno_fail(gltf->error, "%s: the file holds more than %d values", path, ZENO_JSON_MOST_VALUES);
    zeno_json *json = calloc(1, sizeof *json);
    if (!zeno_model_adopt(gltf->model, json, 0, close_json, gltf->error))
        return false;
    *json = (zeno_json){.path = path, .text.bytes = strndup(text.bytes, text.size), .error = gltf->error};
    if (!json->text.bytes)
        return zeno_fail(gltf->error, "out of memory");
    json->text.size = strlen(json->text.bytes);
    json->root = cJSON_ParseWithOpts(json->text.bytes, NULL, true);
    if (!json->root && !zeno_json_parse(json, path, json->text, gltf->error))
        return false;
    gltf->json = *json;
    return zeno_json_object(json, json->root, NULL);
}

static bool index_list(zeno_gltf *gltf, zeno_gltf_list list)
{
    const cJSON *items = zeno_json_member(gltf->json.root, LIST_KEYS[list]);
    if (!zeno_json_list(&gltf->json, items, UINT32_MAX, &gltf->counts[list]))
        return false;
    zeno_gltf_entry *entry = gltf->entries[list] = zeno_gltf_allocate(gltf, gltf->counts[list], sizeof *entry);
    if (!entry)
        return false;
    for (const cJSON *item = items ? items->child : NULL; item; item = item->next)
        (entry++)->json = item;
    return true;
}

bool zeno_gltf_open(zeno_gltf *gltf, const char *path, zeno_file content, bool is_glb, bool *is_version_1)
{
    zeno_file text = content;
    if (is_glb && !split_glb(gltf, content, &text, is_version_1))
        return zeno_fail_at(gltf->error, "%s", path);
    if (!text.bytes)
        return zeno_fail(gltf->error, "%s: it has no JSON chunk", path);
    if (!parse(gltf, path, text))
        return false;
    const char *version = zeno_gltf_text(zeno_json_member(gltf->json.root, "asset"), "version");
    *is_version_1 = version[0] != '2' && cJSON_IsObject(zeno_json_member(gltf->json.root, "meshes"));
    if (version[0] != '2')
        return zeno_fail(gltf->error, "%s: asset.version is \"%.20s\"; it must be 2.0", path, version);
    for (zeno_gltf_list list = 0; list < ZENO_GLTF_LISTS; list++)
        if (!index_list(gltf, list))
            return false;
    return true;
}

zeno_gltf_entry *zeno_gltf_entry_at(const zeno_gltf *gltf, zeno_gltf_list list, const cJSON *reference)
{
    uint32_t number = 0;
    if (!zeno_json_whole(&gltf->json, reference, 0, UINT32_MAX, &number))
        return NULL;
    if (number >= gltf->counts[list]) {
        zeno_json_fail(&gltf->json, reference, "is %u, but there are only %u %s", number, gltf->counts[list],
                       LIST_KEYS[list]);
        return NULL;
    }
    zeno_gltf_entry *entry = &gltf->entries[list][number];
    return zeno_json_object(&gltf->json, entry->json, NULL) ? entry : NULL;
}

zeno_gltf_entry *zeno_gltf_follow(const zeno_gltf *gltf, zeno_gltf_list list, const cJSON *object, const char *key)
{
    return zeno_json_require(&gltf->json, object, key) ? zeno_gltf_entry_at(gltf, list, zeno_json_member(object, key))
                                                       : NULL;
}

bool zeno_gltf_whole(const zeno_gltf *gltf, const cJSON *object, const char *key, uint32_t *value)
{
    return zeno_json_whole(&gltf->json, zeno_json_member(object, key), 0, UINT32_MAX, value);
}

const char *zeno_gltf_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(zeno_json_member(object, key));
    return text ? text : "";
}

bool zeno_gltf_fail(const zeno_gltf *gltf)
{
    return zeno_fail_at(gltf->error, "%s", gltf->json.path);
}

void *zeno_gltf_allocate(const zeno_gltf *gltf, uint64_t count, size_t size)
{
    void *memory = zeno_model_allocate(gltf->model, count, size, gltf->error);
    if (!memory)
        zeno_gltf_fail(gltf);
    return memory;
}
