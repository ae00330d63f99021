#include "rules/kinds.h"
#include "rules/rules_json.h"
#include "scenario/script_json.h"

#include <stdlib.h>
#include <string.h>

#define MOST_SECONDS 3600.0
#define MOST_MOVE 1e9

typedef struct script_reader {
    const zeno_json *json;
    const zeno_rules *rules; /* NULL for a client's script */
    uint32_t player_count;
} script_reader;

/* Whether the entry gives the key is noted as it is looked up. */
static const cJSON *member(const cJSON *node, const char *key, bool *given)
{
    const cJSON *value = zeno_json_member(node, key);
    *given = value != NULL;
    return value;
}

static bool read_player(const script_reader *in, const cJSON *node, zeno_player_id *player)
{
    if (node && in->player_count == 0)
        return zeno_json_fail(in->json, node, "names a player, but the scenario has none");
    uint32_t id = *player;
    bool read = zeno_json_whole(in->json, node, 0, in->player_count - 1, &id);
    *player = (zeno_player_id)id;
    return read;
}

static bool read_name(const script_reader *in, const cJSON *node, const zeno_kind_list *list,
                      char name[ZENO_RULE_NAME_CAPACITY])
{
    if (!node)
        return true;
    if (!zeno_json_string(in->json, node, name, ZENO_RULE_NAME_CAPACITY))
        return false;
    if (in->rules && zeno_kind_find(list, in->rules, name) < 0)
        return zeno_kind_fail_unknown(in->json, node, list, in->rules, name);
    return zeno_kind_name_is_valid(name) || zeno_json_refuse(in->json, node, "a name: " ZENO_KIND_NAME_RULE);
}

static bool read_movement(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    double move[2] = {0};
    bool stop = false;
    if (!zeno_json_numbers(json, member(node, "move", &entry->has_move), 2, MOST_MOVE, move) ||
        !zeno_json_bool(json, zeno_json_member(node, "stop"), &stop))
        return false;
    if (stop && entry->has_move)
        return zeno_json_fail(json, node, "has both \"move\" and \"stop\"; give only one");
    /* The controller shortens what is too long. What is in range stays as it is, to the bit. */
    double length = fmax(1.0, fmax(fabs(move[0]), fabs(move[1])));
    entry->has_move = entry->has_move || stop;
    entry->move_x = (float)(move[0] / length);
    entry->move_z = (float)(move[1] / length);

    return zeno_json_bool(json, member(node, "run", &entry->has_run), &entry->run) &&
           zeno_json_bool(json, zeno_json_member(node, "jump"), &entry->jump) &&
           zeno_json_float(json, member(node, "yaw", &entry->has_yaw), -360.0, 360.0, &entry->yaw_degrees) &&
           zeno_json_float(json, member(node, "pitch", &entry->has_pitch), -90.0, 90.0, &entry->pitch_degrees);
}

static bool read_shot(const script_reader *in, const cJSON *node, zeno_script_entry *entry)
{
    static const char *const keys[] = {"arrow", "target", "target_player", NULL};
    const zeno_json *json = in->json;
    if (!node)
        return true;
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "arrow") ||
        !read_name(in, zeno_json_member(node, "arrow"), ZENO_ARROW_LIST, entry->arrow) ||
        !zeno_json_position(json, member(node, "target", &entry->has_target), ZENO_SCRIPT_MOST_METRES,
                            &entry->target) ||
        !read_player(in, zeno_json_member(node, "target_player"), &entry->target_player))
        return false;
    if (in->rules && in->rules->arrows[zeno_kind_find(ZENO_ARROW_LIST, in->rules, entry->arrow)].homing)
        return zeno_json_require(json, node, "target_player");
    return entry->has_target || entry->target_player != ZENO_NO_PLAYER ||
           zeno_json_fail(json, node, "needs a \"target\" or a \"target_player\"");
}

static bool read_any_command(const zeno_json *json, const cJSON *node, zeno_command *command)
{
    static const char *const keys[] = {"type", "amount", "vector", "position", "index", "number", NULL};
    if (!node)
        return true;
    const cJSON *type = zeno_json_member(node, "type");
    char name[32];
    uint32_t index = 0;
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "type") ||
        !zeno_json_string(json, type, name, sizeof name) ||
        !zeno_json_float(json, zeno_json_member(node, "amount"), -MOST_MOVE, MOST_MOVE, &command->amount) ||
        !zeno_json_vector(json, zeno_json_member(node, "vector"), MOST_MOVE, &command->vector) ||
        !zeno_json_position(json, zeno_json_member(node, "position"), MOST_MOVE, &command->position) ||
        !zeno_json_whole(json, zeno_json_member(node, "index"), 0, ZENO_STEP_VARS - 1, &index) ||
        !zeno_script_read_int32(json, zeno_json_member(node, "number"), &command->number))
        return false;
    command->index = (uint8_t)index;
    while (ZENO_BODY_COMMAND_NAMES[command->type] && strcmp(ZENO_BODY_COMMAND_NAMES[command->type], name) != 0)
        command->type++;
    if (!ZENO_BODY_COMMAND_NAMES[command->type])
        return zeno_json_fail_unknown(json, type, "is not a command", name, ZENO_BODY_COMMAND_NAMES);
    return zeno_command_is_sound(command) ||
           zeno_json_fail(json, node, "has a number that is out of range for a %s", name);
}

static bool read_commands(const zeno_json *json, const cJSON *node, zeno_script_entry *entry)
{
    static const char *const knockback_keys[] = {"impulse", "seconds", NULL};
    const cJSON *knockback = member(node, "knockback", &entry->has_knockback);
    double scale = 1.0;
    bool read =
        zeno_json_object(json, knockback, knockback_keys) && zeno_json_require(json, knockback, "impulse") &&
        zeno_json_vector(json, zeno_json_member(knockback, "impulse"), (double)ZENO_MOST_SPEED, &entry->impulse) &&
        zeno_json_float(json, zeno_json_member(knockback, "seconds"), 0.0, MOST_SECONDS, &entry->knockback_seconds) &&
        zeno_json_float(json, member(node, "stun", &entry->has_stun), 0.0, MOST_SECONDS, &entry->stun_seconds) &&
        zeno_json_position(json, member(node, "teleport", &entry->has_teleport), ZENO_SCRIPT_MOST_METRES,
                           &entry->teleport) &&
        read_any_command(json, member(node, "command", &entry->has_command), &entry->command) &&
        zeno_json_number(json, member(node, "time_scale", &entry->has_time_scale), 0.0, 1.0, &scale);
    entry->time_scale = zeno_time_scale_of(scale);
    return read;
}

static bool read_entry(const script_reader *in, const cJSON *node, zeno_script_entry *entry)
{
    static const char *const keys[] = {"tick",     "player",     "move",    "stop",    "run",       "jump",
                                       "yaw",      "pitch",      "skill",   "fire",    "knockback", "stun",
                                       "teleport", "time_scale", "command", "buttons", "pressed",   "touching",
                                       "message",  "chat",       NULL};
    const zeno_json *json = in->json;
    entry->target_player = ZENO_NO_PLAYER;
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "tick") ||
        !zeno_json_whole(json, zeno_json_member(node, "tick"), 0, ZENO_SCRIPT_MOST_TICKS, &entry->tick) ||
        !read_player(in, zeno_json_member(node, "player"), &entry->player) || !read_movement(json, node, entry) ||
        !read_name(in, zeno_json_member(node, "skill"), ZENO_SKILL_LIST, entry->skill) ||
        !read_shot(in, zeno_json_member(node, "fire"), entry) || !read_commands(json, node, entry) ||
        !zeno_script_read_game_keys(json, node, entry))
        return false;
    entry->tick = entry->tick > 0 ? entry->tick : 1;

    bool about_a_player = cJSON_GetArraySize(node) > (entry->has_time_scale ? 2 : 1);
    bool player_is_obvious = !in->rules || in->player_count == 1;
    return !about_a_player || player_is_obvious || zeno_json_require(json, node, "player");
}

static int compare_entries(const void *first, const void *second)
{
    const zeno_script_entry *a = first;
    const zeno_script_entry *b = second;
    return a->tick != b->tick ? (int)a->tick - (int)b->tick : (int)a->order - (int)b->order;
}

zeno_script *zeno_script_read(const zeno_json *json, const cJSON *node, const zeno_rules *rules, uint32_t player_count)
{
    const script_reader in = {json, rules, player_count};
    uint32_t count = 0;
    if (!zeno_json_list(json, node, ZENO_SCRIPT_MOST_ENTRIES, &count))
        return NULL;
    zeno_script *script = calloc(1, sizeof *script + count * sizeof(zeno_script_entry));
    if (!script) {
        zeno_fail(json->error, "out of memory");
        return NULL;
    }
    script->entries = (zeno_script_entry *)(script + 1);

    const cJSON *item;
    cJSON_ArrayForEach (item, node) {
        zeno_script_entry *entry = &script->entries[script->count];
        entry->order = (uint32_t)script->count++;
        if (!read_entry(&in, item, entry)) {
            zeno_script_destroy(script);
            return NULL;
        }
    }
    qsort(script->entries, script->count, sizeof *script->entries, compare_entries);
    return script;
}

zeno_script *zeno_script_load(const char *path, zeno_error *error)
{
    zeno_json json;
    zeno_script *script = NULL;
    if (zeno_json_load(&json, path, ZENO_SCRIPT_MOST_BYTES, error)) {
        bool wrapped = cJSON_IsObject(json.root);
        if (!wrapped || zeno_json_require(&json, json.root, "script"))
            script = zeno_script_read(&json, wrapped ? zeno_json_member(json.root, "script") : json.root, NULL,
                                      ZENO_MOST_PLAYER_IDS);
    }
    zeno_json_close(&json);
    return script;
}

void zeno_script_destroy(zeno_script *script)
{
    for (size_t i = 0; script && i < script->count; i++) {
        free(script->entries[i].message);
        free(script->entries[i].chat);
        free(script->entries[i].touches);
    }
    free(script);
}
