/* Bans. A change is acknowledged once it is on disk, which another thread waits for. */
#include "admin/state.h"

#include <string.h>

#define MOST_SECONDS (100 * 366 * 86400LL)

typedef struct ban_list {
    size_t count;
    zeno_ban bans[];
} ban_list;

/* A request's body. */
typedef struct ban_order {
    char name[ZENO_NAME_CAPACITY];
    char address[64];
    char identity[ZENO_IDENTITY_CAPACITY];
    char reason[ZENO_BAN_REASON_CAPACITY];
    int64_t seconds;
} ban_order;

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
}

static void write_bans(zeno_request *request)
{
    const ban_list *list = request->notes;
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

void zeno_get_bans(zeno_admin *admin, zeno_request *request)
{
    size_t count = 0;
    const zeno_ban *bans = zeno_access_bans(admin->options.access, &count);
    ban_list *list = zeno_request_take_notes(request, sizeof *list + count * sizeof *bans);
    if (list == NULL)
        return;
    for (; list->count < count; list->count++)
        list->bans[list->count] = bans[list->count];
    zeno_request_defer(request, write_bans, NULL);
}

static void await_saved(zeno_request *request)
{
    zeno_error error;
    if (!zeno_access_await_saved(request->admin->options.access, &error))
        zeno_request_refuse(request, MHD_HTTP_INTERNAL_SERVER_ERROR,
                            "the change holds, but a restart would undo it: %s", error.message);
}

static uint32_t kick_those_covered(zeno_admin *admin, const zeno_ban *ban)
{
    char farewell[sizeof ban->reason + 32];
    snprintf(farewell, sizeof farewell, "banned%s%s", ban->reason[0] != '\0' ? ": " : " by an admin", ban->reason);
    uint32_t places = zeno_match_settings(admin->match)->max_players;
    uint32_t kicked = 0;
    for (uint32_t id = 0; id < places; id++) {
        zeno_slot_info occupant;
        zeno_error error;
        if (zeno_match_slot_info(admin->match, id, &occupant) && !occupant.is_bot &&
            zeno_ban_covers(ban, occupant.host, occupant.identity))
            kicked += zeno_match_kick(admin->match, id, farewell, &error);
    }
    return kicked;
}

static void impose(zeno_admin *admin, zeno_request *request, const ban_order *order)
{
    zeno_error error;
    const zeno_ban *ban =
        zeno_access_ban(admin->options.access,
                        &(zeno_ban_request){order->address, order->identity, order->reason, order->seconds}, &error);
    if (ban == NULL) {
        zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", error.message);
        return;
    }
    zeno_admin_audit(admin, request, "banned %s%s (ban %u)", order->address, order->identity, ban->id);
    zeno_write_object(&request->reply, NULL);
    write_ban_members(&request->reply, ban);
    zeno_write_count(&request->reply, "kicked", kick_those_covered(admin, ban));
    zeno_write_object_end(&request->reply);
    zeno_request_defer(request, await_saved, NULL);
}

static bool read_order(zeno_request *request, const char *const *keys, ban_order *order)
{
    zeno_request_json body;
    const zeno_json *json = &body.json;
    bool is_good =
        zeno_request_json_open(&body, request, keys) &&
        zeno_json_string(json, zeno_request_json_member(&body, "name"), order->name, sizeof order->name) &&
        zeno_json_string(json, zeno_request_json_member(&body, "address"), order->address, sizeof order->address) &&
        zeno_json_string(json, zeno_request_json_member(&body, "identity"), order->identity, sizeof order->identity) &&
        zeno_json_string(json, zeno_request_json_member(&body, "reason"), order->reason, sizeof order->reason) &&
        zeno_json_integer(json, zeno_request_json_member(&body, "seconds"), 0, MOST_SECONDS, &order->seconds);
    return zeno_request_json_close(&body, request, is_good);
}

void zeno_post_ban(zeno_admin *admin, zeno_request *request)
{
    ban_order order = {0};
    if (read_order(request, (const char *[]){"address", "identity", "reason", "seconds", NULL}, &order))
        impose(admin, request, &order);
}

void zeno_post_player_ban(zeno_admin *admin, zeno_request *request)
{
    ban_order order = {0};
    zeno_slot_info occupant;
    if (!read_order(request, (const char *[]){"name", "reason", "seconds", NULL}, &order) ||
        !zeno_admin_find_player(admin, request, order.name, &occupant))
        return;
    if (occupant.is_bot) {
        zeno_request_refuse(request, MHD_HTTP_CONFLICT, "player %u is one of the server's own bots", request->id);
        return;
    }
    if (occupant.identity[0] != '\0')
        snprintf(order.identity, sizeof order.identity, "%s", occupant.identity);
    else
        inet_ntop(AF_INET, &occupant.host, order.address, sizeof order.address);
    impose(admin, request, &order);
}

void zeno_delete_ban(zeno_admin *admin, zeno_request *request)
{
    if (!zeno_access_unban(admin->options.access, request->id)) {
        zeno_request_refuse(request, MHD_HTTP_NOT_FOUND, "there is no ban %u", request->id);
        return;
    }
    zeno_admin_audit(admin, request, "lifted ban %u", request->id);
    zeno_write_object(&request->reply, NULL);
    zeno_write_count(&request->reply, "id", request->id);
    zeno_write_object_end(&request->reply);
    zeno_request_defer(request, await_saved, NULL);
}
