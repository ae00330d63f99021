#include "access/ban_file.h"

#include "access/state_dir.h"
#include "json/json.h"
#include "json/json_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define LATEST_TIME 1e15

enum {
    MOST_FILE_BYTES = 4 << 20,
    LAST_ID = 2000000000, /* that is given out; release 0.1 wrote higher ones */
};

static const char *const FILE_KEYS[] = {"last_id", "bans", NULL};
static const char *const BAN_KEYS[] = {"id", "address", "identity", "name", "reason", "created_at", "expires_at", NULL};

static bool read_time(const zeno_json *json, const cJSON *node, const char *key, zeno_unix_seconds *moment)
{
    double seconds = 0.0;
    bool read = zeno_json_number(json, zeno_json_member(node, key), 0.0, LATEST_TIME, &seconds);
    *moment = (zeno_unix_seconds)seconds;
    return read;
}

static bool read_ban(const zeno_json *json, const cJSON *node, zeno_ban *ban)
{
    char address[ZENO_ADDRESS_TEXT_CAPACITY] = "";
    char identity[ZENO_IDENTITY_CAPACITY] = "";
    char reason[ZENO_BAN_REASON_CAPACITY] = "";
    char name[ZENO_NAME_CAPACITY] = "";
    if (!zeno_json_object(json, node, BAN_KEYS) ||
        !zeno_json_string(json, zeno_json_member(node, "name"), name, sizeof name) ||
        !zeno_json_string(json, zeno_json_member(node, "address"), address, sizeof address) ||
        !zeno_json_string(json, zeno_json_member(node, "identity"), identity, sizeof identity) ||
        !zeno_json_string(json, zeno_json_member(node, "reason"), reason, sizeof reason))
        return false;
    zeno_error fault;
    if (!zeno_ban_make(&(zeno_ban_request){address, identity, reason, 0, name}, 0, ban, &fault))
        return zeno_json_fail(json, node, "is wrong: %s", fault.message);
    return zeno_json_whole(json, zeno_json_member(node, "id"), 1, UINT32_MAX, &ban->id) &&
           read_time(json, node, "created_at", &ban->created_at) &&
           read_time(json, node, "expires_at", &ban->expires_at);
}

static bool has_id(const zeno_ban *bans, size_t count, uint32_t id)
{
    for (size_t i = 0; i < count; i++)
        if (bans[i].id == id)
            return true;
    return false;
}

uint32_t zeno_ban_table_take_id(zeno_ban_table *table)
{
    do
        table->last_id = table->last_id < LAST_ID ? table->last_id + 1 : 1;
    while (has_id(table->bans, table->count, table->last_id));
    return table->last_id;
}

/* A ban that a person has added may have no id, or that of the one they copied. */
static void settle_ids(zeno_ban_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        table->last_id = table->bans[i].id > table->last_id ? table->bans[i].id : table->last_id;
    for (size_t i = 0; i < table->count; i++)
        if (table->bans[i].id == 0 || has_id(table->bans, i, table->bans[i].id))
            table->bans[i].id = zeno_ban_table_take_id(table);
}

static bool read_table(const zeno_json *json, zeno_ban_table *table)
{
    const cJSON *list = zeno_json_member(json->root, "bans");
    uint32_t count = 0;
    if (!zeno_json_object(json, json->root, FILE_KEYS) || !zeno_json_list(json, list, ZENO_MOST_BANS, &count) ||
        !zeno_json_whole(json, zeno_json_member(json->root, "last_id"), 0, UINT32_MAX, &table->last_id))
        return false;
    for (const cJSON *node = list != NULL ? list->child : NULL; node != NULL; node = node->next) {
        if (!read_ban(json, node, &table->bans[table->count++]))
            return false;
    }
    settle_ids(table);
    return true;
}

bool zeno_ban_file_read(const char *path, zeno_ban_table *table, zeno_error *error)
{
    table->last_id = 0;
    table->count = 0;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    zeno_json json;
    bool read = zeno_json_load(&json, path, MOST_FILE_BYTES, error) && read_table(&json, table);
    zeno_json_close(&json);
    return read;
}

static void print_ban(FILE *stream, const zeno_ban *ban)
{
    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_range_write(ban->range, address);
    bool has_identity = ban->identity[0] != '\0';
    zeno_json_writer writer = {.stream = stream};
    zeno_write_object(&writer, NULL);
    zeno_write_count(&writer, "id", ban->id);
    zeno_write_text(&writer, has_identity ? "identity" : "address", has_identity ? ban->identity : address);
    zeno_write_text(&writer, "reason", ban->reason);
    zeno_write_integer(&writer, "created_at", ban->created_at);
    zeno_write_integer(&writer, "expires_at", ban->expires_at);
    if (ban->name[0] != '\0')
        zeno_write_text(&writer, "name", ban->name);
    zeno_write_object_end(&writer);
}

static void print_table(FILE *stream, const void *content)
{
    const zeno_ban_table *table = content;
    fprintf(stream, "{\"last_id\": %" PRIu32 ", \"bans\": [\n", table->last_id);
    for (size_t i = 0; i < table->count; i++) {
        fputs(i > 0 ? ", " : "  ", stream);
        print_ban(stream, &table->bans[i]);
    }
    fputs("]}\n", stream);
}

bool zeno_ban_file_write(const char *path, const zeno_ban_table *table, zeno_error *error)
{
    return zeno_state_file_write(path, ZENO_STATE_FILE_REPLACES_OLD, print_table, table, error);
}
