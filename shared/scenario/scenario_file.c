#include "scenario/scenario_file.h"

#include "map/map_file.h"
#include "map/map_json.h"
#include "rules/limits.h"
#include "rules/parameters.h"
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

static bool read_rules(zeno_json *json, const zeno_step *step, zeno_rules *rules)
{
    json->is_top_level_key = is_top_level_key;
    *rules = zeno_rules_default();
    return zeno_json_whole(json, zeno_json_member(json->root, "tick_rate"), ZENO_LEAST_TICK_RATE, ZENO_MOST_TICK_RATE,
                           &rules->tick_rate) &&
           zeno_rules_read(json, zeno_json_member(json->root, "rules"), rules) &&
           (zeno_step_bind(step, rules, json->error) || zeno_rules_place_step_error(json, rules)) &&
           (zeno_rules_check(rules, json->error) || zeno_fail_at(json->error, "%s", json->path));
}

static bool read_field(const zeno_json *json, const cJSON *node, const zeno_field *field, zeno_body *body)
{
    if (field->type == ZENO_FIELD_INT32)
        return zeno_script_read_int32(json, node, (int32_t *)((char *)body + field->offset));
    bool is_real = field->type == ZENO_FIELD_FLOAT || field->type == ZENO_FIELD_DOUBLE;
    double most = field->type == ZENO_FIELD_INT64 ? 1e15 : field->type == ZENO_FIELD_BOOL ? 1.0 : 1e9;
    double value = 0.0;
    if (!zeno_json_number(json, node, is_real ? -most : 0.0, most, &value))
        return false;
    zeno_body_set_number(body, field, value);
    return true;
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
        if (!read_field(json, zeno_json_member(node, field->name), field, body))
            return false;
    }
    return zeno_body_is_sound(body) || zeno_json_fail(json, node, "is not a state that a player can be in");
}

static bool read_mode(const zeno_json *json, const cJSON *node, zeno_scenario_mode *mode)
{
    char name[32];
    if (!node || !zeno_json_string(json, node, name, sizeof name))
        return !node;
    *mode = strcmp(name, "none") == 0 ? ZENO_SCENARIO_NO_MODE : ZENO_SCENARIO_FREE_FOR_ALL;
    return *mode == ZENO_SCENARIO_NO_MODE || strcmp(name, "free_for_all") == 0 ||
           zeno_json_refuse(json, node, "\"free_for_all\" or \"none\"");
}

static bool read_player(const zeno_json *json, const cJSON *node, zeno_scenario_player *player)
{
    static const char *const keys[] = {"position", "velocity", "yaw", "team", "state", "expect", NULL};
    player->has_position = zeno_json_member(node, "position") != NULL;
    player->has_yaw = zeno_json_member(node, "yaw") != NULL;
    player->has_team = zeno_json_member(node, "team") != NULL;
    return zeno_json_object(json, node, keys) &&
           zeno_json_whole(json, zeno_json_member(node, "team"), 0, UINT8_MAX, &player->team) &&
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

static bool check_needs_no_step(const zeno_json *json, const cJSON *script)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, script)
        if (zeno_json_member(entry, "touching"))
            return zeno_json_fail(json, zeno_json_member(entry, "touching"), "is for a game's step; give --step FILE");
    return true;
}

static bool read_scenario(zeno_json *json, const zeno_step *step, zeno_scenario_file *file)
{
    static const char *const keys[] = {"tick_rate", "ticks", "map",    "rules", "players",
                                       "script",    "mode",  "checks", NULL};
    const cJSON *root = json->root;
    if (!zeno_json_object(json, root, keys) || !zeno_json_require(json, root, "ticks") ||
        !zeno_json_whole(json, zeno_json_member(root, "ticks"), 0, ZENO_SCRIPT_MOST_TICKS, &file->ticks) ||
        !read_mode(json, zeno_json_member(root, "mode"), &file->mode) || !read_rules(json, step, &file->rules) ||
        !read_players(json, zeno_json_member(root, "players"), file) ||
        !zeno_checks_read(json, zeno_json_member(root, "checks"), file->ticks, &file->checks))
        return false;
    file->script = zeno_script_read(json, zeno_json_member(root, "script"), &file->rules, file->player_count);
    if (!file->script || (!step && !check_needs_no_step(json, zeno_json_member(root, "script"))))
        return false;
    file->map = read_map(json, zeno_json_member(root, "map"));
    return file->map != NULL;
}

bool zeno_scenario_file_load(zeno_scenario_file *file, const char *path, const zeno_step *step, zeno_error *error)
{
    *file = (zeno_scenario_file){0};
    zeno_json json;
    bool loaded = zeno_json_load(&json, path, ZENO_MAP_MOST_BYTES, error) && read_scenario(&json, step, file);
    zeno_json_close(&json);
    return loaded;
}

void zeno_scenario_file_free(zeno_scenario_file *file)
{
    zeno_map_destroy(file->map);
    zeno_script_destroy(file->script);
    zeno_checks_free(&file->checks);
    free(file->players);
    *file = (zeno_scenario_file){0};
}
