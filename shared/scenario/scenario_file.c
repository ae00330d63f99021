#include "scenario/scenario_file.h"

#include "map/map_file.h"
#include "map/map_json.h"
#include "rules/limits.h"
#include "rules/rules_json.h"
#include "scenario/script_json.h"
#include "sim/world/body_text.h"
#include "json/json_text.h"

#include <stdlib.h>
#include <string.h>

static bool is_top_level_key(const char *key)
{
    return strcmp(key, "tick_rate") == 0 || strcmp(key, "map") == 0 || strcmp(key, "mode") == 0;
}

static bool read_rules(zeno_json *json, zeno_rules *rules)
{
    json->is_top_level_key = is_top_level_key;
    *rules = zeno_rules_default();
    return zeno_json_whole(json, zeno_json_member(json->root, "tick_rate"), ZENO_LEAST_TICK_RATE, ZENO_MOST_TICK_RATE,
                           &rules->tick_rate) &&
           zeno_rules_read(json, zeno_json_member(json->root, "rules"), rules) &&
           (zeno_rules_check(rules, json->error) || zeno_fail_at(json->error, "%s", json->path));
}

static bool read_body(const zeno_json *json, const cJSON *node, bool *given, zeno_body *body)
{
    const char *keys[ZENO_JSON_MOST_KEYS] = {NULL};
    for (size_t i = 0; i < zeno_body_field_count(); i++)
        keys[i] = zeno_body_field(i)->name;
    *given = node != NULL;
    if (!node || !zeno_json_object(json, node, keys))
        return !node;
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        bool is_real = field->type == ZENO_FIELD_FLOAT || field->type == ZENO_FIELD_DOUBLE;
        double most = field->type == ZENO_FIELD_INT64 ? 1e15 : field->type == ZENO_FIELD_BOOL ? 1.0 : 1e9;
        double value = 0.0;
        if (!zeno_json_number(json, zeno_json_member(node, field->name), is_real ? -most : 0.0, most, &value))
            return false;
        zeno_body_set_number(body, field, value);
    }
    return zeno_body_is_sound(body) || zeno_json_fail(json, node, "is not a state that a player can be in");
}

static bool read_mode(const zeno_json *json, const cJSON *node, bool *without_mode)
{
    char name[32] = "free_for_all";
    if (!zeno_json_string(json, node, name, sizeof name))
        return false;
    *without_mode = strcmp(name, "none") == 0;
    return *without_mode || strcmp(name, "free_for_all") == 0 ||
           zeno_json_refuse(json, node, "\"free_for_all\" or \"none\"");
}

static bool read_player(const zeno_json *json, const cJSON *node, zeno_scenario_player *player)
{
    static const char *const keys[] = {"position", "velocity", "yaw", "state", "expect", NULL};
    return zeno_json_object(json, node, keys) &&
           read_body(json, zeno_json_member(node, "state"), &player->has_state, &player->state) &&
           read_body(json, zeno_json_member(node, "expect"), &player->has_expected, &player->expected) &&
           zeno_json_position(json, zeno_json_member(node, "position"), ZENO_SCRIPT_MOST_METRES, &player->position) &&
           zeno_json_vector(json, zeno_json_member(node, "velocity"), (double)ZENO_MOST_SPEED, &player->velocity) &&
           zeno_json_float(json, zeno_json_member(node, "yaw"), -360.0, 360.0, &player->yaw_degrees);
}

static bool read_players(const zeno_json *json, const cJSON *node, zeno_scenario_file *file)
{
    uint32_t count = 0;
    if (!zeno_json_list(json, node, ZENO_MOST_PLAYERS, &count))
        return false;
    file->players = calloc(count + 1, sizeof *file->players);
    if (!file->players)
        return zeno_fail(json->error, "out of memory");
    const cJSON *item;
    cJSON_ArrayForEach (item, node)
        if (!read_player(json, item, &file->players[file->player_count++]))
            return false;
    return true;
}

static zeno_map *read_map(const zeno_json *json, const cJSON *node)
{
    if (!cJSON_IsString(node))
        return zeno_map_read(json, node);
    char path[ZENO_PATH_CAPACITY];
    if (!zeno_file_resolve(json->path, node->valuestring, path, sizeof path)) {
        zeno_json_fail(json, node, "leads to a path of more than %zu bytes", sizeof path - 1);
        return NULL;
    }
    zeno_error cause;
    zeno_map *map = zeno_map_load(path, &cause);
    if (!map)
        zeno_json_fail(json, node, "does not load: %s", cause.message);
    return map;
}

static bool read_scenario(zeno_json *json, zeno_scenario_file *file)
{
    static const char *const keys[] = {"tick_rate", "ticks", "map", "rules", "players", "script", "mode", NULL};
    const cJSON *root = json->root;
    if (!zeno_json_object(json, root, keys) || !zeno_json_require(json, root, "ticks") ||
        !zeno_json_whole(json, zeno_json_member(root, "ticks"), 0, ZENO_SCRIPT_MOST_TICKS, &file->ticks) ||
        !read_mode(json, zeno_json_member(root, "mode"), &file->without_mode) || !read_rules(json, &file->rules) ||
        !read_players(json, zeno_json_member(root, "players"), file))
        return false;
    file->script = zeno_script_read(json, zeno_json_member(root, "script"), &file->rules, file->player_count);
    file->map = file->script ? read_map(json, zeno_json_member(root, "map")) : NULL;
    return file->map != NULL;
}

bool zeno_scenario_file_load(zeno_scenario_file *file, const char *path, zeno_error *error)
{
    *file = (zeno_scenario_file){0};
    zeno_json json;
    bool loaded = zeno_json_load(&json, path, ZENO_MAP_MOST_BYTES, error) && read_scenario(&json, file);
    zeno_json_close(&json);
    return loaded;
}

void zeno_scenario_file_free(zeno_scenario_file *file)
{
    zeno_map_destroy(file->map);
    zeno_script_destroy(file->script);
    free(file->players);
    *file = (zeno_scenario_file){0};
}
