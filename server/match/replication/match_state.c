/* What clients are told wherever they stand: the match's fields, scores and mode's messages, and their cooldowns. */
#include "match/replication/replication.h"

#include "base/min_max.h"

#include <string.h>

#define SCORES_INTERVAL (250 * ZENO_MILLISECOND)

enum {
    UPDATES_PER_SECOND = 10,
};

static bool send_message(const zeno_replication *replication, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    return zeno_transport_send(replication->transport, peer, ZENO_CHANNEL_RELIABLE, bytes, size);
}

static bool send_play_message(const zeno_replication *replication, zeno_peer peer, const zeno_play_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    return send_message(replication, peer, bytes, zeno_play_message_write(message, bytes, sizeof bytes));
}

static void send_fields(zeno_replication *replication, zeno_receiver *receiver, zeno_peer peer)
{
    if (receiver->fields_revision == replication->fields_revision || zeno_replication_is_slow(replication, peer))
        return;
    zeno_play_message message = {.type = ZENO_MESSAGE_MATCH_FIELDS};
    memcpy(message.match_fields, replication->fields, sizeof replication->fields);
    if (send_play_message(replication, peer, &message))
        receiver->fields_revision = replication->fields_revision;
}

/* Returns false if they must be tried again. */
static bool send_cooldowns(const zeno_replication *replication, const zeno_world *world, zeno_player_id id)
{
    const zeno_player *player = zeno_world_player(world, id);
    if (player == NULL)
        return true;
    zeno_play_message message = {.type = ZENO_MESSAGE_COOLDOWNS, .cooldowns.tick = world->tick};
    int64_t any = 0;
    for (size_t i = 0; i < ZENO_MOST_ARROW_KINDS; i++)
        any |= message.cooldowns.arrows[i] = player->arrow_cooldowns[i];
    for (size_t i = 0; i < ZENO_MOST_SKILLS; i++)
        any |= message.cooldowns.skills[i] = ZENO_MAX(player->skills_ready[i] - world->tick, 0);
    return any == 0 || send_play_message(replication, replication->slots->by_id[id].peer, &message);
}

/* Only the latest values matter, so a slow receiver skips some and queues none. */
void zeno_match_state_send_changes(zeno_replication *replication, const zeno_world *world)
{
    if (memcmp(replication->fields, world->fields, sizeof world->fields) != 0) {
        memcpy(replication->fields, world->fields, sizeof world->fields);
        replication->fields_revision++;
    }
    for (const zeno_command *command = world->applied; command < world->applied + world->applied_count; command++)
        if (command->type == ZENO_COMMAND_ARROW_COOLDOWN || command->type == ZENO_COMMAND_SKILL_COOLDOWN)
            replication->receivers[command->player].needs_cooldowns = true;

    uint32_t period = world->rules.tick_rate / UPDATES_PER_SECOND;
    for (uint32_t id = (uint32_t)(world->tick % period); id < replication->slots->limit; id += period) {
        const zeno_slot *slot = &replication->slots->by_id[id];
        zeno_receiver *receiver = &replication->receivers[id];
        if (!slot->is_served)
            continue;
        send_fields(replication, receiver, slot->peer);
        zeno_texts_send_statuses(replication, (zeno_player_id)id);
        if (receiver->needs_cooldowns)
            receiver->needs_cooldowns = !send_cooldowns(replication, world, (zeno_player_id)id);
    }
}

static void rank_players(zeno_scores *scores, const zeno_world *world, const zeno_slots *slots)
{
    *scores = (zeno_scores){.player_count = world->present_count};
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        const zeno_player *player = &world->players[id];
        zeno_score_row *row = zeno_scores_insert(scores, player->score);
        if (row == NULL)
            continue;
        *row = (zeno_score_row){
            .id = id, .score = player->score, .deaths = player->deaths, .team = (uint8_t)player->body.team};
        memcpy(row->name, slots->by_id[id].name, sizeof row->name);
    }
}

void zeno_match_state_send_scores(zeno_replication *replication, const zeno_world *world, zeno_peer peer,
                                  zeno_nanoseconds now, zeno_nanoseconds *sent_at)
{
    if (now - *sent_at < SCORES_INTERVAL || zeno_replication_is_slow(replication, peer))
        return;
    if (now - replication->scores_ranked_at >= SCORES_INTERVAL) {
        rank_players(&replication->scores, world, replication->slots);
        replication->scores_ranked_at = now;
    }
    zeno_play_message message = {.type = ZENO_MESSAGE_SCORES, .scores = replication->scores};
    if (send_play_message(replication, peer, &message))
        *sent_at = now;
}

bool zeno_match_state_send_game_message(zeno_replication *replication, zeno_player_id id, const void *bytes,
                                        size_t size)
{
    if (size > ZENO_MOST_GAME_MESSAGE_BYTES)
        return false;
    zeno_play_message message = {.type = ZENO_MESSAGE_GAME, .game.size = (uint32_t)size};
    if (size > 0)
        memcpy(message.game.bytes, bytes, size);
    uint8_t out[ZENO_MOST_MESSAGE_BYTES];
    size_t out_size = zeno_play_message_write(&message, out, sizeof out);
    const zeno_slots *slots = replication->slots;
    if (id != ZENO_NO_PLAYER)
        return id < slots->limit && slots->by_id[id].is_served &&
               send_message(replication, slots->by_id[id].peer, out, out_size);

    bool reached_all = true;
    for (const zeno_slot *slot = slots->by_id; slot < slots->by_id + slots->limit; slot++)
        reached_all &= !slot->is_served || send_message(replication, slot->peer, out, out_size);
    return reached_all;
}
