/* The keys of a script's entry that are for a studio's own game: buttons, touches, messages and chat. */
#include "base/text.h"
#include "scenario/script_json.h"

#include <stdlib.h>
#include <string.h>
#include <zeno/mode.h>

static bool read_mask(const zeno_json *json, const cJSON *node, bool *given, uint16_t *mask)
{
    uint32_t bits = 0;
    bool read = zeno_json_whole(json, node, 0, UINT16_MAX, &bits);
    *given = node != NULL;
    *mask = (uint16_t)bits;
    return read;
}

static bool read_touch(const zeno_json *json, const cJSON *node, zeno_touch *touch)
{
    static const char *const keys[] = {"id", "kind", "position", "vector", "fields", NULL};
    const cJSON *fields = zeno_json_member(node, "fields");
    uint32_t count = 0;
    if (!zeno_json_object(json, node, keys) ||
        !zeno_json_whole(json, zeno_json_member(node, "id"), 0, UINT32_MAX, &touch->id) ||
        !zeno_json_whole(json, zeno_json_member(node, "kind"), 0, UINT16_MAX, &touch->kind) ||
        !zeno_json_vector(json, zeno_json_member(node, "position"), (double)ZENO_MOST_ENTITY_COORDINATE,
                          &touch->position) ||
        !zeno_json_vector(json, zeno_json_member(node, "vector"), (double)ZENO_MOST_SPEED, &touch->vector) ||
        !zeno_json_list(json, fields, ZENO_ENTITY_FIELDS, &count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!zeno_script_read_int32(json, cJSON_GetArrayItem(fields, (int)i), &touch->fields[i]))
            return false;
    return true;
}

static bool read_touches(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    uint32_t count = 0;
    if (!node || !zeno_json_list(json, node, ZENO_STEP_MOST_TOUCHES, &count))
        return !node;
    entry->touches = calloc(1, sizeof *entry->touches);
    if (!entry->touches)
        return zeno_fail(json->error, "out of memory");
    const cJSON *item;
    cJSON_ArrayForEach (item, node) {
        zeno_touch touch = {0};
        if (!read_touch(json, item, &touch))
            return false;
        zeno_touches_add(entry->touches, &touch);
    }
    return true;
}

static bool read_bytes(const zeno_json *json, const cJSON *node, char *bytes, uint32_t *size)
{
    if (cJSON_IsString(node)) {
        *size = (uint32_t)strlen(node->valuestring);
        return zeno_json_string(json, node, bytes, ZENO_GAME_MOST_MESSAGE_BYTES + 1);
    }
    if (!cJSON_IsArray(node))
        return zeno_json_refuse(json, node, "a text or a list of bytes");
    if (!zeno_json_list(json, node, ZENO_GAME_MOST_MESSAGE_BYTES, size))
        return false;
    const cJSON *item;
    cJSON_ArrayForEach (item, node) {
        uint32_t byte = 0;
        if (!zeno_json_whole(json, item, 0, UINT8_MAX, &byte))
            return false;
        *bytes++ = (char)byte;
    }
    return true;
}

static bool read_message(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    if (!node)
        return true;
    entry->message = malloc(ZENO_GAME_MOST_MESSAGE_BYTES + 1);
    return entry->message ? read_bytes(json, node, entry->message, &entry->message_size)
                          : zeno_fail(json->error, "out of memory");
}

static bool read_chat(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    char text[ZENO_GAME_MOST_TEXT_BYTES + 1];
    if (!node || !zeno_json_string(json, node, text, sizeof text))
        return !node;
    if (text[0] == '\0' || !zeno_text_is_plain(text, strlen(text)))
        return zeno_json_refuse(json, node, "a line of text with no control characters");
    entry->chat = strdup(text);
    return entry->chat || zeno_fail(json->error, "out of memory");
}

bool zeno_script_read_int32(const zeno_json *json, const cJSON *node, int32_t *value)
{
    int64_t wide = *value;
    bool read = zeno_json_integer(json, node, INT32_MIN, INT32_MAX, &wide);
    *value = (int32_t)wide;
    return read;
}

bool zeno_script_read_game_keys(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    return read_mask(json, zeno_json_member(node, "buttons"), &entry->has_buttons, &entry->buttons) &&
           read_mask(json, zeno_json_member(node, "pressed"), &entry->has_pressed, &entry->pressed) &&
           read_touches(json, zeno_json_member(node, "touching"), entry) &&
           read_message(json, zeno_json_member(node, "message"), entry) &&
           read_chat(json, zeno_json_member(node, "chat"), entry);
}
