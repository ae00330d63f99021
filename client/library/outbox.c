/* Sends game messages, tunings and the viewpoint, at a pace that the server never has to refuse. */
#include "library/state.h"

#include "base/allowance.h"

#include <string.h>

#define INTERVAL (100 * ZENO_MILLISECOND)
#define MOST_VIEWPOINT_METRES 5e4

enum {
    MESSAGES_PER_SECOND = 20,
    MOST_MESSAGES_AT_ONCE = 40,
};

bool zeno_outbox_send_now(zeno_client *client, const zeno_play_message *message)
{
    if (client->session.stage != ZENO_STAGE_PLAYING)
        return false;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_play_message_write(message, bytes, sizeof bytes);
    return zeno_transport_send(client->transport, 0, ZENO_CHANNEL_RELIABLE, bytes, size);
}

bool zeno_client_send_message(zeno_client *client, const void *bytes, size_t size)
{
    if (size > ZENO_MOST_GAME_MESSAGE_BYTES || client->options.spectate ||
        client->session.stage != ZENO_STAGE_PLAYING ||
        !zeno_allowance_spend(&client->outbox.messages_paid_until, client->now, MESSAGES_PER_SECOND,
                              MOST_MESSAGES_AT_ONCE))
        return false;
    zeno_play_message message = {.type = ZENO_MESSAGE_GAME, .game.size = (uint32_t)size};
    if (size > 0)
        memcpy(message.game.bytes, bytes, size);
    return zeno_outbox_send_now(client, &message);
}

void zeno_client_set_viewpoint(zeno_client *client, zeno_xyz position, uint32_t followed_player)
{
    if (!client->options.spectate || !(fabs(position.x) + fabs(position.y) + fabs(position.z) < MOST_VIEWPOINT_METRES))
        return;
    client->outbox.has_viewpoint = true;
    client->outbox.viewpoint = (zeno_viewpoint){
        .position = zeno_position_offset((zeno_position){0}, zeno_position_of(position)),
        .followed = followed_player < ZENO_MOST_PLAYER_IDS ? (zeno_player_id)followed_player : ZENO_NO_PLAYER,
    };
}

void zeno_outbox_send_what_is_due(zeno_client *client)
{
    zeno_outbox *outbox = &client->outbox;
    if ((!outbox->has_viewpoint && outbox->tuning_count == 0) || client->now - outbox->sent_at < INTERVAL)
        return;
    outbox->sent_at = client->now;
    if (outbox->has_viewpoint && zeno_outbox_send_now(client, &(zeno_play_message){.type = ZENO_MESSAGE_VIEWPOINT,
                                                                                   .viewpoint = outbox->viewpoint}))
        outbox->has_viewpoint = false;
    if (outbox->tuning_count > 0 &&
        zeno_outbox_send_now(client, &(zeno_play_message){.type = ZENO_MESSAGE_TUNING, .tuning = outbox->tunings[0]}))
        memmove(outbox->tunings, outbox->tunings + 1, --outbox->tuning_count * sizeof *outbox->tunings);
}
