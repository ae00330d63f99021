/* What the server says of the match as a whole, kept until the caller reads it. */
#include "library/state.h"

#include <string.h>

#define SCORES_INTERVAL (500 * ZENO_MILLISECOND)

_Static_assert(ZENO_CLIENT_MOST_MESSAGE_BYTES == ZENO_MOST_GAME_MESSAGE_BYTES &&
                   ZENO_CLIENT_MATCH_FIELDS == ZENO_MATCH_FIELD_COUNT &&
                   ZENO_CLIENT_MOST_SCORES == ZENO_MOST_SCORE_ROWS,
               "the public limits are the wire's");

bool zeno_inbox_hear(zeno_client *client, const uint8_t *bytes, size_t size)
{
    zeno_inbox *inbox = &client->inbox;
    zeno_play_message message;
    if (!zeno_play_message_read(&message, bytes, size))
        return false;
    switch (message.type) {
    case ZENO_MESSAGE_GAME:
        if (inbox->added - inbox->taken == ZENO_INBOX_LENGTH)
            inbox->taken++;
        inbox->messages[inbox->added++ % ZENO_INBOX_LENGTH] = message.game;
        return true;
    case ZENO_MESSAGE_SCORES:
        inbox->scores = message.scores;
        return true;
    case ZENO_MESSAGE_MATCH_FIELDS:
        memcpy(inbox->match_fields, message.match_fields, sizeof inbox->match_fields);
        return true;
    default:
        return false;
    }
}

bool zeno_client_next_message(zeno_client *client, zeno_client_message *message)
{
    zeno_inbox *inbox = &client->inbox;
    if (inbox->taken == inbox->added)
        return false;
    const zeno_game_message *next = &inbox->messages[inbox->taken++ % ZENO_INBOX_LENGTH];
    message->size = next->size;
    memcpy(message->bytes, next->bytes, sizeof message->bytes);
    return true;
}

int32_t zeno_client_get_match_field(const zeno_client *client, uint32_t index)
{
    return index < ZENO_MATCH_FIELD_COUNT ? client->inbox.match_fields[index] : 0;
}

void zeno_client_get_scores(zeno_client *client, zeno_client_scores *scores)
{
    if (client->now - client->outbox.scores_asked_at >= SCORES_INTERVAL &&
        zeno_outbox_send_now(client, &(zeno_play_message){.type = ZENO_MESSAGE_SCORES_REQUEST}))
        client->outbox.scores_asked_at = client->now;

    const zeno_scores *latest = &client->inbox.scores;
    *scores = (zeno_client_scores){.player_count = latest->player_count, .count = latest->count};
    for (uint32_t i = 0; i < latest->count; i++) {
        const zeno_score_row *row = &latest->rows[i];
        scores->rows[i] = (zeno_client_score){
            .id = zeno_public_id(row->id), .score = row->score, .deaths = row->deaths, .team = row->team};
        memcpy(scores->rows[i].name, row->name, sizeof row->name);
    }
}
