/* What an operator may do to one player. */
#include "admin/routes/api.h"

#include <string.h>

#define MOST_IMPULSE 1000.0
#define MOST_SECONDS 60.0
#define DEFAULT_SECONDS 0.5f

bool zeno_expected_player_read(const zeno_request_json *body, zeno_expected_player *expected)
{
    const zeno_json *json = &body->json;
    uint32_t generation = 0;
    bool is_read =
        zeno_json_string(json, zeno_request_json_member(body, "name"), expected->name, sizeof expected->name) &&
        zeno_json_whole(json, zeno_request_json_member(body, "generation"), 1, UINT32_MAX, &generation);
    expected->generation = generation;
    return is_read;
}

bool zeno_api_find_player(const zeno_api *api, zeno_request *request, const zeno_expected_player *expected,
                          zeno_slot_info *slot)
{
    if (!zeno_match_slot_info(api->options.match, request->id, slot))
        return zeno_request_refuse(request, MHD_HTTP_NOT_FOUND, "there is no player %u", request->id);
    if (expected->name[0] != '\0' && strcmp(expected->name, slot->name) != 0)
        return zeno_request_refuse(request, MHD_HTTP_CONFLICT, "player %u is \"%s\", not \"%s\"", request->id,
                                   slot->name, expected->name);
    return expected->generation == 0 || expected->generation == slot->generation ||
           zeno_request_refuse(request, MHD_HTTP_CONFLICT, "that player has left, and player %u is now \"%s\"",
                               request->id, slot->name);
}

static void acknowledge(zeno_request *request, const char *name)
{
    zeno_write_object(&request->reply, NULL);
    zeno_write_count(&request->reply, "id", request->id);
    zeno_write_text(&request->reply, "name", name);
    zeno_write_object_end(&request->reply);
}

void zeno_post_kick(zeno_api *api, zeno_request *request)
{
    zeno_expected_player expected = {0};
    char reason[ZENO_BAN_REASON_CAPACITY] = "";
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"name", "generation", "reason", NULL}) &&
                   zeno_expected_player_read(&body, &expected) &&
                   zeno_json_string(&body.json, zeno_request_json_member(&body, "reason"), reason, sizeof reason);
    zeno_slot_info slot;
    if (!zeno_request_json_close(&body, request, is_good) || !zeno_api_find_player(api, request, &expected, &slot))
        return;

    char name[ZENO_NAME_CAPACITY];
    char message[sizeof reason + 32];
    snprintf(name, sizeof name, "%s", slot.name);
    snprintf(message, sizeof message, "kicked%s%s", reason[0] != '\0' ? ": " : " by an admin", reason);
    zeno_error error;
    if (!zeno_match_kick(api->options.match, request->id, message, &error)) {
        zeno_request_refuse(request, MHD_HTTP_CONFLICT, "%s", error.message);
        return;
    }
    zeno_api_audit(api, request, "kicked \"%s\" (player %u)", name, request->id);
    acknowledge(request, name);
}

void zeno_post_knock_back(zeno_api *api, zeno_request *request)
{
    zeno_expected_player expected = {0};
    zeno_command command = {.type = ZENO_COMMAND_KNOCK_BACK, .source = ZENO_NO_PLAYER, .amount = DEFAULT_SECONDS};
    zeno_request_json body;
    const zeno_json *json = &body.json;
    bool is_good =
        zeno_request_json_open(&body, request, (const char *[]){"name", "generation", "impulse", "seconds", NULL}) &&
        zeno_json_require(json, json->root, "impulse") && zeno_expected_player_read(&body, &expected) &&
        zeno_json_vector(json, zeno_request_json_member(&body, "impulse"), MOST_IMPULSE, &command.vector) &&
        zeno_json_float(json, zeno_request_json_member(&body, "seconds"), 0, MOST_SECONDS, &command.amount);
    zeno_slot_info slot;
    if (!zeno_request_json_close(&body, request, is_good) || !zeno_api_find_player(api, request, &expected, &slot))
        return;

    command.player = (zeno_player_id)request->id;
    if (slot.player == NULL || !slot.player->body.alive) {
        zeno_request_refuse(request, MHD_HTTP_CONFLICT, "player %u is not alive", request->id);
    } else if (!zeno_match_command(api->options.match, &command)) {
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "this tick has no room for more commands");
    } else {
        zeno_api_audit(api, request, "knocked back \"%s\" (player %u)", slot.name, request->id);
        acknowledge(request, slot.name);
    }
}
