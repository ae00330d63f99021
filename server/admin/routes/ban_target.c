#include "admin/routes/ban_target.h"

#include <string.h>

static void find_covered(zeno_ban_target *target, const zeno_match *match, const zeno_ban *ban)
{
    uint32_t slot_count = zeno_match_settings(match)->max_players;
    for (uint32_t id = 0; id < slot_count; id++) {
        zeno_slot_info slot;
        if (!zeno_match_slot_info(match, id, &slot) || slot.is_bot || !zeno_ban_covers(ban, slot.host, slot.identity))
            continue;
        zeno_covered_player *player = &target->players[target->count++];
        player->id = id;
        player->generation = slot.generation;
        memcpy(player->name, slot.name, strnlen(slot.name, sizeof player->name - 1));
    }
}

zeno_ban_target *zeno_ban_target_of_text(const zeno_api *api, zeno_request *request, const char *address,
                                         const char *identity)
{
    zeno_ban ban;
    zeno_error error;
    if (!zeno_ban_make(&(zeno_ban_request){.address = address, .identity = identity}, 0, &ban, &error)) {
        zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", error.message);
        return NULL;
    }
    uint32_t most = zeno_match_count(api->options.match)->players;
    zeno_ban_target *target = zeno_request_allocate(request, sizeof *target + most * sizeof target->players[0]);
    if (target == NULL)
        return NULL;
    memcpy(target->identity, ban.identity, sizeof target->identity);
    if (ban.identity[0] == '\0')
        zeno_address_range_write(ban.range, target->address);
    find_covered(target, api->options.match, &ban);
    if (target->count == 1)
        memcpy(target->name, target->players[0].name, sizeof target->name);
    return target;
}

zeno_ban_target *zeno_ban_target_of_player(const zeno_api *api, zeno_request *request,
                                           const zeno_expected_player *expected)
{
    zeno_slot_info slot;
    if (!zeno_api_find_player(api, request, expected, &slot))
        return NULL;
    if (slot.is_bot) {
        zeno_request_refuse(request, MHD_HTTP_CONFLICT, "player %u is one of the server's own bots", request->id);
        return NULL;
    }
    char address[INET_ADDRSTRLEN] = "";
    if (slot.identity[0] == '\0')
        inet_ntop(AF_INET, &slot.host, address, sizeof address);
    zeno_ban_target *target = zeno_ban_target_of_text(api, request, address, slot.identity);
    if (target != NULL)
        snprintf(target->name, sizeof target->name, "%s", slot.name);
    return target;
}

static void write_preview(zeno_request *request)
{
    const zeno_ban_target *target = request->data;
    zeno_json_writer *reply = &request->reply;
    zeno_write_object(reply, NULL);
    zeno_write_text(reply, "target", target->identity[0] != '\0' ? target->identity : target->address);
    zeno_write_array(reply, "players");
    for (const zeno_covered_player *player = target->players; player < target->players + target->count; player++) {
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "id", player->id);
        zeno_write_count(reply, "generation", player->generation);
        zeno_write_text(reply, "name", player->name);
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_object_end(reply);
}

void zeno_get_ban_preview(zeno_api *api, zeno_request *request)
{
    if (zeno_ban_target_of_text(api, request, zeno_request_argument(request, "address"),
                                zeno_request_argument(request, "identity")) != NULL)
        zeno_request_defer(request, write_preview, NULL);
}

void zeno_get_player_ban_preview(zeno_api *api, zeno_request *request)
{
    zeno_expected_player expected = {0};
    if (zeno_request_whole_argument(request, "generation", &expected.generation) &&
        zeno_ban_target_of_player(api, request, &expected) != NULL)
        zeno_request_defer(request, write_preview, NULL);
}
