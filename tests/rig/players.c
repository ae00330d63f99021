/* Acting on a rig's players, and asking after them. */
#include "rig/rig.h"

#include "transport/udp/udp.h"

void rig_set_link(rig_player *player, zeno_link_conditions conditions)
{
    if (player->rig->options.over_udp)
        zeno_transport_set_conditions(player->link, &conditions);
    else
        zeno_simulated_set_conditions(player->link, &conditions);
}

void rig_give_brain(rig_player *player, zeno_behavior behavior)
{
    uint64_t seed = player->rig->options.seed * RIG_MOST_PLAYERS + (uint64_t)(player - player->rig->players);
    player->has_brain = true;
    player->roster = (zeno_roster){&player->sighting, 1};
    player->bot = (zeno_bot){.roster = &player->roster,
                             .predicts = player->client->options.predict,
                             .brain = zeno_brain_make(behavior, seed),
                             .client = player->client};
}

void rig_jump(rig_player *player)
{
    zeno_client_jump(player->client);
}

void rig_walk(rig_player *player, float x, float z)
{
    zeno_client_set_controls(player->client, &(zeno_client_controls){.move_x = x, .move_z = z});
}

zeno_player_id rig_id(const rig_player *player)
{
    return player->client->session.welcome.player;
}

void rig_place(rig_player *player, double x, double y, double z)
{
    zeno_command command = {
        .type = ZENO_COMMAND_TELEPORT, .player = rig_id(player), .source = ZENO_NO_PLAYER, .position = {x, y, z}};
    zeno_match_command(player->rig->match, &command);
}

void rig_knock_back(rig_player *player, zeno_vector impulse, float seconds)
{
    zeno_command command = {.type = ZENO_COMMAND_KNOCK_BACK,
                            .player = rig_id(player),
                            .source = ZENO_NO_PLAYER,
                            .vector = impulse,
                            .amount = seconds};
    zeno_match_command(player->rig->match, &command);
}

const zeno_player *rig_on_server(const rig_player *player)
{
    return &player->rig->world->players[rig_id(player)];
}

zeno_client_self rig_self(const rig_player *player)
{
    zeno_client_self self = {0};
    zeno_client_get_self(player->client, &self);
    return self;
}

zeno_client_state rig_state(const rig_player *player)
{
    return zeno_client_get_status(player->client).state;
}

bool rig_sees(const rig_player *viewer, const rig_player *seen, zeno_client_player *view)
{
    static zeno_client_player others[RIG_MOST_PLAYERS];
    size_t count = zeno_client_get_others(viewer->client, others, RIG_MOST_PLAYERS);
    for (size_t i = 0; i < count && i < RIG_MOST_PLAYERS; i++) {
        if (others[i].id == rig_id(seen)) {
            *view = others[i];
            return true;
        }
    }
    return false;
}

uint64_t rig_corrections(const rig_player *player, zeno_correction_cause cause)
{
    return zeno_client_get_statistics(player->client).corrections[cause];
}

uint64_t rig_all_corrections(const rig_player *player)
{
    uint64_t sum = 0;
    for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        sum += rig_corrections(player, (zeno_correction_cause)cause);
    return sum;
}

double rig_distance(zeno_xyz a, zeno_xyz b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}
