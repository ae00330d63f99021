/* The game mode's status texts and chat. */
#include "match/replication/replication.h"

#include <stdio.h>
#include <string.h>

enum {
    /* Clients cause chat, so it must never fill a queue that events need. */
    MOST_BACKLOG_FOR_CHAT = 12 * 1024,
};

static zeno_status_text *status_of(zeno_replication *replication, zeno_player_id id)
{
    return id == ZENO_NO_PLAYER ? &replication->match_text : &replication->own_texts[id];
}

bool zeno_texts_set_status(zeno_replication *replication, zeno_player_id id, const char *text)
{
    zeno_status_text *status = status_of(replication, id);
    if (strcmp(status->text, text) == 0)
        return false;
    (void)snprintf(status->text, sizeof status->text, "%s", text);
    status->revision = ++replication->texts_revision;
    return true;
}

static bool send_to(const zeno_replication *replication, const zeno_slot *slot, const zeno_play_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    return zeno_transport_send(replication->transport, slot->peer, ZENO_CHANNEL_RELIABLE, bytes,
                               zeno_play_message_write(message, bytes, sizeof bytes));
}

static bool send_status(zeno_replication *replication, zeno_player_id receiver, zeno_player_id owner)
{
    const zeno_status_text *status = status_of(replication, owner);
    uint64_t known = replication->receivers[receiver].texts_revision;
    if (status->revision <= known || (known == 0 && status->text[0] == '\0'))
        return true;
    zeno_play_message message = {.type = ZENO_MESSAGE_STATUS, .status.is_own = owner != ZENO_NO_PLAYER};
    memcpy(message.status.text, status->text, sizeof status->text);
    return send_to(replication, &replication->slots->by_id[receiver], &message);
}

void zeno_texts_send_statuses(zeno_replication *replication, zeno_player_id id)
{
    zeno_receiver *receiver = &replication->receivers[id];
    if (receiver->texts_revision != replication->texts_revision &&
        !zeno_replication_is_slow(replication, replication->slots->by_id[id].peer) &&
        send_status(replication, id, ZENO_NO_PLAYER) && send_status(replication, id, id))
        receiver->texts_revision = replication->texts_revision;
}

bool zeno_texts_send_chat(zeno_replication *replication, zeno_player_id to, const zeno_chat_line *line)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size =
        zeno_play_message_write(&(zeno_play_message){.type = ZENO_MESSAGE_CHAT, .chat = *line}, bytes, sizeof bytes);
    const zeno_slots *slots = replication->slots;
    bool is_for_all = to == ZENO_NO_PLAYER;
    bool reached_all = is_for_all || (to < slots->limit && slots->by_id[to].is_served);
    for (uint32_t id = is_for_all ? 0 : to; id < slots->limit && (is_for_all || id == to); id++) {
        const zeno_slot *slot = &slots->by_id[id];
        reached_all &= !slot->is_served ||
                       (zeno_transport_backlog(replication->transport, slot->peer, ZENO_CHANNEL_RELIABLE) <
                            MOST_BACKLOG_FOR_CHAT &&
                        zeno_transport_send(replication->transport, slot->peer, ZENO_CHANNEL_RELIABLE, bytes, size));
    }
    return reached_all;
}
