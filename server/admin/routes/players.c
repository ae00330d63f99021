/* What an operator may do to one player. */
#include "admin/routes/api.h"

#include <string.h>

#define MOST_IMPULSE 1000.0
#define MOST_SECONDS 60.0
#define DEFAULT_SECONDS 0.5f

bool zeno_api_find_player(const zeno_api *api, zeno_request *request, const char *name, zeno_slot_info *slot)
{
    if (!zeno_match_slot_info(api->options.match, request->id, slot))
        return zeno_request_refuse(request, MHD_HTTP_NOT_FOUND, "there is no player %u", request->id);
    return name[0] == '\0' || strcmp(name, slot->name) == 0 ||
           zeno_request_refuse(request, MHD_HTTP_CONFLICT, "player %u is \"%s\", not \"%s\"", request->id, slot->name,
                               name);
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
    char name[ZENO_NAME_CAPACITY] = "";
    char reason[ZENO_BAN_REASON_CAPACITY] = "";
    zeno_request_json body;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"name", "reason", NULL}) &&
                   zeno_json_string(&body.json, zeno_request_json_member(&body, "name"), name, sizeof name) &&
                   zeno_json_string(&body.json, zeno_request_json_member(&body, "reason"), reason, sizeof reason);
    zeno_slot_info slot;
    if (!zeno_request_json_close(&body, request, is_good) || !zeno_api_find_player(api, request, name, &slot))
        return;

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
    char name[ZENO_NAME_CAPACITY] = "";
    zeno_command command = {.type = ZENO_COMMAND_KNOCK_BACK, .source = ZENO_NO_PLAYER, .amount = DEFAULT_SECONDS};
    zeno_request_json body;
    const zeno_json *json = &body.json;
    bool is_good = zeno_request_json_open(&body, request, (const char *[]){"name", "impulse", "seconds", NULL}) &&
                   zeno_json_require(json, json->root, "impulse") &&
                   zeno_json_string(json, zeno_request_json_member(&body, "name"), name, sizeof name) &&
                   zeno_json_vector(json, zeno_request_json_member(&body, "impulse"), MOST_IMPULSE, &command.vector) &&
                   zeno_json_float(json, zeno_request_json_member(&body, "seconds"), 0, MOST_SECONDS, &command.amount);
    zeno_slot_info slot;
    if (!zeno_request_json_close(&body, request, is_good) || !zeno_api_find_player(api, request, name, &slot))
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
