/* Who plays. The thread that ticks only copies; printing thousands of numbers is left to another. */
#include "admin/routes/api.h"
#include "admin/stats/slot_counts.h"
#include "program/clocks.h"

#include <string.h>

typedef struct listed_player {
    uint32_t id;
    uint32_t generation;
    char name[ZENO_NAME_CAPACITY];
    char identity[ZENO_IDENTITY_CAPACITY];
    zeno_slot_status status;
    uint32_t host;
    float round_trip_ms;
    zeno_nanoseconds held_for;
    bool is_in_world;
    bool is_alive;
    uint8_t team;
    int32_t health;
    int32_t score;
    uint32_t deaths;
    zeno_capsule_shape capsule;
    int32_t vars[ZENO_STEP_VARS];
} listed_player;

typedef struct player_list {
    uint32_t count;
    listed_player players[];
} player_list;

static void copy_slot(listed_player *entry, const zeno_slot_info *slot, const zeno_rules *rules)
{
    memcpy(entry->name, slot->name, strnlen(slot->name, sizeof entry->name - 1));
    memcpy(entry->identity, slot->identity, strnlen(slot->identity, sizeof entry->identity - 1));
    entry->status = zeno_slot_status_of(slot);
    entry->generation = slot->generation;
    entry->host = slot->host;
    entry->round_trip_ms = slot->round_trip_ms;
    entry->held_for = slot->held_for;
    const zeno_player *player = slot->player;
    if (player == NULL)
        return;
    entry->is_in_world = true;
    entry->is_alive = player->body.alive;
    entry->team = (uint8_t)player->body.team;
    entry->health = player->health;
    entry->score = player->score;
    entry->deaths = player->deaths;
    entry->capsule = zeno_body_capsule(&player->body, &rules->movement);
    memcpy(entry->vars, player->body.vars, sizeof entry->vars);
}

static void write_client(zeno_json_writer *reply, const listed_player *entry, bool shows_private)
{
    char address[INET_ADDRSTRLEN];
    zeno_write_rounded(reply, "round_trip_ms", (double)entry->round_trip_ms);
    zeno_write_rounded(reply, "seconds", zeno_seconds_of(entry->held_for));
    if (shows_private)
        zeno_write_text(reply, "address", inet_ntop(AF_INET, &entry->host, address, sizeof address));
    if (shows_private && entry->identity[0] != '\0')
        zeno_write_text(reply, "identity", entry->identity);
}

static void write_presence(zeno_json_writer *reply, const listed_player *entry)
{
    zeno_write_bool(reply, "alive", entry->is_alive);
    zeno_write_integer(reply, "health", entry->health);
    zeno_write_integer(reply, "score", entry->score);
    zeno_write_count(reply, "deaths", entry->deaths);
    zeno_write_count(reply, "team", entry->team);
    zeno_write_array(reply, "position");
    zeno_write_rounded(reply, NULL, entry->capsule.feet.x);
    zeno_write_rounded(reply, NULL, entry->capsule.feet.y);
    zeno_write_rounded(reply, NULL, entry->capsule.feet.z);
    zeno_write_array_end(reply);
    zeno_write_object(reply, "capsule");
    zeno_write_rounded(reply, "radius", (double)entry->capsule.radius);
    zeno_write_rounded(reply, "height", (double)entry->capsule.height);
    zeno_write_object_end(reply);
    zeno_write_array(reply, "vars");
    for (size_t i = 0; i < ZENO_STEP_VARS; i++)
        zeno_write_integer(reply, NULL, entry->vars[i]);
    zeno_write_array_end(reply);
}

static void write_players(zeno_request *request)
{
    const player_list *list = request->data;
    zeno_json_writer *reply = &request->reply;
    zeno_write_object(reply, NULL);
    zeno_write_array(reply, "players");
    for (const listed_player *entry = list->players; entry < list->players + list->count; entry++) {
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "id", entry->id);
        zeno_write_text(reply, "name", entry->name);
        zeno_write_text(reply, "state", ZENO_SLOT_STATUS_NAMES[entry->status]);
        zeno_write_count(reply, "generation", entry->generation);
        if (entry->status != ZENO_SLOT_STATUS_BOT)
            write_client(reply, entry, request->has_token);
        if (entry->is_in_world)
            write_presence(reply, entry);
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_object_end(reply);
}

void zeno_get_players(zeno_api *api, zeno_request *request)
{
    uint32_t slot_count = zeno_match_settings(api->options.match)->max_players;
    uint32_t taken = zeno_match_count(api->options.match)->players;
    player_list *list = zeno_request_allocate(request, sizeof *list + taken * sizeof list->players[0]);
    if (list == NULL)
        return;
    for (uint32_t id = 0; id < slot_count && list->count < taken; id++) {
        zeno_slot_info slot;
        if (!zeno_match_slot_info(api->options.match, id, &slot))
            continue;
        listed_player *entry = &list->players[list->count++];
        entry->id = id;
        copy_slot(entry, &slot, &zeno_match_world(api->options.match)->rules);
    }
    zeno_request_defer(request, write_players, NULL);
}
