/* Reliable messages during play: keeps those that arrive, and paces tunings and the viewpoint so that the server never
 * has to refuse one. */
#include "library/session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INTERVAL (100 * ZENO_MILLISECOND)

static bool grow(zeno_inbox *inbox)
{
    uint32_t capacity = inbox->capacity > 0 ? 2 * inbox->capacity : 16;
    zeno_game_message *messages = malloc(capacity * sizeof *messages);
    if (messages == NULL)
        return false;
    for (uint32_t i = 0; i < inbox->capacity; i++)
        messages[(inbox->taken + i) % capacity] = inbox->messages[(inbox->taken + i) % inbox->capacity];
    free(inbox->messages);
    inbox->messages = messages;
    inbox->capacity = capacity;
    return true;
}

static void keep(zeno_inbox *inbox, zeno_client_session *session, const zeno_game_message *message)
{
    if (inbox->added - inbox->taken == ZENO_CLIENT_MOST_WAITING_MESSAGES) {
        inbox->taken++;
        if (inbox->lost++ == 0)
            zeno_client_log(session->options, "%d messages from the game mode are unread; dropping the oldest",
                            ZENO_CLIENT_MOST_WAITING_MESSAGES);
    }
    if (inbox->added - inbox->taken < inbox->capacity || grow(inbox))
        inbox->messages[inbox->added++ % inbox->capacity] = *message;
    else
        zeno_session_finish(session, ZENO_CLIENT_END_LOST, "out of memory");
}

bool zeno_inbox_receive(zeno_inbox *inbox, zeno_client_session *session, const zeno_play_message *message)
{
    switch (message->type) {
    case ZENO_MESSAGE_GAME:
        keep(inbox, session, &message->game);
        return true;
    case ZENO_MESSAGE_SCORES:
        inbox->scores = message->scores;
        return true;
    case ZENO_MESSAGE_MATCH_FIELDS:
        memcpy(inbox->match_fields, message->match_fields, sizeof inbox->match_fields);
        return true;
    case ZENO_MESSAGE_STATUS:
        memcpy(message->status.is_own ? inbox->own_text : inbox->match_text, message->status.text, ZENO_TEXT_CAPACITY);
        return true;
    default:
        return false;
    }
}

bool zeno_outbox_add_tuning(zeno_outbox *outbox, const char *key, float value)
{
    uint32_t index = 0;
    while (index < outbox->tuning_count && strcmp(outbox->tunings[index].key, key) != 0)
        index++;
    if (index == ZENO_MOST_WAITING_TUNINGS)
        return false;
    outbox->tuning_count += index == outbox->tuning_count;
    zeno_tuning *tuning = &outbox->tunings[index];
    (void)snprintf(tuning->key, sizeof tuning->key, "%s", key);
    tuning->value = value;
    return true;
}

void zeno_outbox_flush(zeno_outbox *outbox, zeno_client_session *session)
{
    if ((!outbox->has_viewpoint && outbox->tuning_count == 0) || session->now - outbox->sent_at < INTERVAL)
        return;
    outbox->sent_at = session->now;
    if (outbox->has_viewpoint &&
        zeno_session_send_play_message(
            session, &(zeno_play_message){.type = ZENO_MESSAGE_VIEWPOINT, .viewpoint = outbox->viewpoint}))
        outbox->has_viewpoint = false;
    if (outbox->tuning_count > 0 &&
        zeno_session_send_play_message(session,
                                       &(zeno_play_message){.type = ZENO_MESSAGE_TUNING, .tuning = outbox->tunings[0]}))
        memmove(outbox->tunings, outbox->tunings + 1, --outbox->tuning_count * sizeof *outbox->tunings);
}
