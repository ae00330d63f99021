/* Bans. A change is acknowledged once it is on disk, which another thread waits for. */
#include "admin/routes/ban_target.h"

#define MOST_SECONDS (100 * 366 * 86400LL)

typedef struct ban_list {
    size_t count;
    zeno_ban bans[];
} ban_list;

/* A request's body. */
typedef struct ban_body {
    zeno_expected_player player;
    char address[64];
    char identity[ZENO_IDENTITY_CAPACITY];
    char reason[ZENO_BAN_REASON_CAPACITY];
    int64_t seconds;
} ban_body;

static void write_ban_members(zeno_json_writer *reply, const zeno_ban *ban)
{
    char range[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_range_write(ban->range, range);
    zeno_write_count(reply, "id", ban->id);
    if (ban->identity[0] != '\0')
        zeno_write_text(reply, "identity", ban->identity);
    else
        zeno_write_text(reply, "address", range);
    zeno_write_text(reply, "reason", ban->reason);
    zeno_write_integer(reply, "created_at", ban->created_at);
    if (ban->expires_at != 0)
        zeno_write_integer(reply, "expires_at", ban->expires_at);
    if (ban->name[0] != '\0')
        zeno_write_text(reply, "name", ban->name);
}

static void write_bans(zeno_request *request)
{
    const ban_list *list = request->data;
    zeno_write_object(&request->reply, NULL);
    zeno_write_array(&request->reply, "bans");
    for (size_t i = 0; i < list->count; i++) {
        zeno_write_object(&request->reply, NULL);
        write_ban_members(&request->reply, &list->bans[i]);
        zeno_write_object_end(&request->reply);
    }
    zeno_write_array_end(&request->reply);
    zeno_write_object_end(&request->reply);
}

void zeno_get_bans(zeno_api *api, zeno_request *request)
{
    size_t count = 0;
    const zeno_ban *bans = zeno_access_bans(api->options.access, &count);
    ban_list *list = zeno_request_allocate(request, sizeof *list + count * sizeof *bans);
    if (list == NULL)
        return;
    for (; list->count < count; list->count++)
        list->bans[list->count] = bans[list->count];
    zeno_request_defer(request, write_bans, NULL);
}

static void await_saved(zeno_request *request)
{
    zeno_error error;
    if (!zeno_access_await_saved(((const zeno_api *)request->context)->options.access, &error))
        zeno_request_refuse(request, MHD_HTTP_INTERNAL_SERVER_ERROR,
                            "the change holds, but a restart would undo it: %s", error.message);
}

static void audit(zeno_api *api, const zeno_request *request, const char *verb, const zeno_ban *ban)
{
    char range[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_range_write(ban->range, range);
    const char *target = ban->identity[0] != '\0' ? ban->identity : range;
    if (ban->name[0] != '\0')
        zeno_api_audit(api, request, "%s \"%s\" as %s (ban %u)", verb, ban->name, target, ban->id);
    else
        zeno_api_audit(api, request, "%s %s (ban %u)", verb, target, ban->id);
}

static uint32_t kick_those_covered(zeno_api *api, const zeno_ban_target *target, const char *reason)
{
    char message[ZENO_BAN_REASON_CAPACITY + 32];
    snprintf(message, sizeof message, "banned%s%s", reason[0] != '\0' ? ": " : " by an admin", reason);
    uint32_t kicked = 0;
    zeno_error error;
    for (uint32_t i = 0; i < target->count; i++)
        kicked += zeno_match_kick(api->options.match, target->players[i].id, message, &error);
    return kicked;
}

/* With no target, the request has been refused. */
static void add_ban(zeno_api *api, zeno_request *request, const zeno_ban_target *target, const ban_body *asked)
{
    if (target == NULL)
        return;
    zeno_error error;
    zeno_ban_request wanted = {target->address, target->identity, asked->reason, asked->seconds, target->name};
    const zeno_ban *ban = zeno_access_ban(api->options.access, &wanted, &error);
    if (ban == NULL) {
        zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", error.message);
        return;
    }
    audit(api, request, "banned", ban);
    zeno_write_object(&request->reply, NULL);
    write_ban_members(&request->reply, ban);
    zeno_write_count(&request->reply, "kicked", kick_those_covered(api, target, ban->reason));
    zeno_write_object_end(&request->reply);
    zeno_request_defer(request, await_saved, NULL);
}

static bool read_ban_body(zeno_request *request, const char *const *keys, ban_body *asked)
{
    zeno_request_json body;
    const zeno_json *json = &body.json;
    bool is_good =
        zeno_request_json_open(&body, request, keys) && zeno_expected_player_read(&body, &asked->player) &&
        zeno_json_string(json, zeno_request_json_member(&body, "address"), asked->address, sizeof asked->address) &&
        zeno_json_string(json, zeno_request_json_member(&body, "identity"), asked->identity, sizeof asked->identity) &&
        zeno_json_string(json, zeno_request_json_member(&body, "reason"), asked->reason, sizeof asked->reason) &&
        zeno_json_integer(json, zeno_request_json_member(&body, "seconds"), 0, MOST_SECONDS, &asked->seconds);
    return zeno_request_json_close(&body, request, is_good);
}

void zeno_post_ban(zeno_api *api, zeno_request *request)
{
    ban_body asked = {0};
    if (read_ban_body(request, (const char *[]){"address", "identity", "reason", "seconds", NULL}, &asked))
        add_ban(api, request, zeno_ban_target_of_text(api, request, asked.address, asked.identity), &asked);
}

void zeno_post_player_ban(zeno_api *api, zeno_request *request)
{
    ban_body asked = {0};
    if (read_ban_body(request, (const char *[]){"name", "generation", "reason", "seconds", NULL}, &asked))
        add_ban(api, request, zeno_ban_target_of_player(api, request, &asked.player), &asked);
}

static const zeno_ban *find_ban(zeno_access *access, uint32_t id)
{
    size_t count = 0;
    const zeno_ban *bans = zeno_access_bans(access, &count);
    for (size_t i = 0; i < count; i++)
        if (bans[i].id == id)
            return &bans[i];
    return NULL;
}

void zeno_delete_ban(zeno_api *api, zeno_request *request)
{
    const zeno_ban *ban = find_ban(api->options.access, request->id);
    if (ban == NULL) {
        zeno_request_refuse(request, MHD_HTTP_NOT_FOUND, "there is no ban %u", request->id);
        return;
    }
    audit(api, request, "unbanned", ban);
    zeno_access_unban(api->options.access, request->id);
    zeno_write_object(&request->reply, NULL);
    zeno_write_count(&request->reply, "id", request->id);
    zeno_write_object_end(&request->reply);
    zeno_request_defer(request, await_saved, NULL);
}
