#include "player/script_player.h"

#include "program/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NO_ABILITY UINT32_MAX
#define AIM_HEIGHT 1.0

typedef bool ability_reader(const zeno_client *client, uint32_t index, zeno_client_ability *ability);

static bool has_controls(const zeno_script_entry *entry)
{
    return entry->has_move || entry->has_run || entry->has_yaw || entry->has_pitch || entry->jump ||
           entry->skill[0] != '\0' || entry->arrow[0] != '\0' || entry->has_buttons || entry->message != NULL ||
           entry->chat != NULL;
}

static bool needs_authority(const zeno_script_entry *entry)
{
    return entry->has_knockback || entry->has_stun || entry->has_teleport || entry->has_time_scale ||
           entry->has_command || entry->has_pressed || entry->touches != NULL;
}

zeno_script_player zeno_script_player_make(const zeno_script *script)
{
    zeno_script_player player = {.script = script, .role = ZENO_NO_PLAYER};
    for (size_t i = 0; i < script->count; i++)
        if (has_controls(&script->entries[i]) && script->entries[i].player < player.role)
            player.role = script->entries[i].player;

    bool for_others = false;
    bool for_server = false;
    for (size_t i = 0; i < script->count; i++) {
        const zeno_script_entry *entry = &script->entries[i];
        for_others = for_others || (has_controls(entry) && entry->player != player.role);
        for_server = for_server || needs_authority(entry);
    }
    if (for_others)
        zeno_console_say("warning: the script is for several players; playing only player %u", player.role);
    if (for_server)
        zeno_console_say("warning: only a server can do the script's knockback, stun, teleport, time_scale, command, "
                         "pressed or touching");
    return player;
}

static uint32_t find_ability(const zeno_client *client, ability_reader *read, const char *name)
{
    zeno_client_ability ability;
    for (uint32_t index = 0; name[0] != '\0' && read(client, index, &ability); index++)
        if (strcmp(ability.name, name) == 0)
            return index;
    return NO_ABILITY;
}

static bool check_ability(const zeno_client *client, ability_reader *read, const char *noun, const char *name,
                          zeno_error *error)
{
    if (name[0] == '\0' || find_ability(client, read, name) != NO_ABILITY)
        return true;
    zeno_fail(error, "the server has no %s \"%s\"", noun, name);
    zeno_client_ability ability;
    for (uint32_t index = 0; read(client, index, &ability); index++)
        zeno_fail(error, "%s%s%s", error->message, index == 0 ? "; it has " : ", ", ability.name);
    return false;
}

bool zeno_script_player_check(const zeno_script_player *player, const zeno_client *client, zeno_error *error)
{
    for (size_t i = 0; i < player->script->count; i++) {
        const zeno_script_entry *entry = &player->script->entries[i];
        if (entry->player != player->role)
            continue;
        if (!check_ability(client, zeno_client_get_skill, "skill", entry->skill, error) ||
            !check_ability(client, zeno_client_get_arrow_kind, "arrow", entry->arrow, error))
            return zeno_fail_at(error, "tick %u", entry->tick);
    }
    return true;
}

/* A player out of view is still worth a homing arrow, which needs no aim. */
static zeno_xyz aim_at_player(const zeno_client *client, uint32_t id)
{
    zeno_xyz aim = {0};
    zeno_client_player *others = calloc(ZENO_MOST_PLAYER_IDS, sizeof *others);
    size_t count = others != NULL ? zeno_client_get_others(client, others, ZENO_MOST_PLAYER_IDS) : 0;
    for (size_t i = 0; i < count && i < ZENO_MOST_PLAYER_IDS; i++)
        if (others[i].id == id)
            aim = (zeno_xyz){others[i].position.x, others[i].position.y + AIM_HEIGHT, others[i].position.z};
    free(others);
    return aim;
}

static void press(const zeno_script_entry *entry, zeno_client *client)
{
    if (entry->jump)
        zeno_client_jump(client);
    if (entry->has_buttons)
        zeno_client_set_buttons(client, entry->buttons);

    uint32_t skill = find_ability(client, zeno_client_get_skill, entry->skill);
    if (skill != NO_ABILITY)
        zeno_client_cast(client, skill);

    uint32_t kind = find_ability(client, zeno_client_get_arrow_kind, entry->arrow);
    if (kind != NO_ABILITY) {
        uint32_t victim = entry->target_player == ZENO_NO_PLAYER ? ZENO_CLIENT_NOBODY : entry->target_player;
        zeno_xyz target = {entry->target.x, entry->target.y, entry->target.z};
        zeno_client_fire(client, kind, entry->has_target ? target : aim_at_player(client, victim), victim);
    }
}

static void send_to_mode(const zeno_script_entry *entry, zeno_client *client)
{
    if (entry->message != NULL && !zeno_client_send_message(client, entry->message, entry->message_size))
        zeno_console_say("warning: the script's message on tick %u could not be sent", entry->tick);
    if (entry->chat != NULL && !zeno_client_say(client, entry->chat))
        zeno_console_say("warning: the script's chat on tick %u could not be sent%s", entry->tick,
                         zeno_client_may_say(client) ? "" : "; the mode takes none");
}

static void hold(const zeno_script_entry *entry, zeno_client_controls *controls)
{
    if (entry->has_move) {
        controls->move_x = entry->move_x;
        controls->move_z = entry->move_z;
    }
    if (entry->has_run)
        controls->run = entry->run;
    if (entry->has_yaw)
        controls->yaw_degrees = entry->yaw_degrees;
    if (entry->has_pitch)
        controls->pitch_degrees = entry->pitch_degrees;
}

static void follow_turn(zeno_script_player *player, zeno_client *client)
{
    double turn = zeno_client_get_turn(client) - player->turn_degrees;
    if (turn == 0.0)
        return;
    player->turn_degrees += turn;
    player->controls.yaw_degrees = (float)fmod((double)player->controls.yaw_degrees + turn, 360.0);
    zeno_client_set_controls(client, &player->controls);
}

void zeno_script_player_act(zeno_script_player *player, zeno_client *client, uint64_t tick)
{
    follow_turn(player, client);
    const zeno_script *script = player->script;
    for (; player->next < script->count && script->entries[player->next].tick <= tick; player->next++) {
        const zeno_script_entry *entry = &script->entries[player->next];
        if (entry->player != player->role)
            continue;
        hold(entry, &player->controls);
        zeno_client_set_controls(client, &player->controls);
        press(entry, client);
        send_to_mode(entry, client);
    }
}

uint64_t zeno_script_player_last_tick(const zeno_script_player *player)
{
    const zeno_script *script = player->script;
    return script->count > 0 ? script->entries[script->count - 1].tick : 0;
}
