/* Reliable messages during play: keeps those that arrive, and paces tunings and the viewpoint so that the server never
 * has to refuse one. */
#include "library/session/session.h"

#include <stdio.h>
#include <string.h>

#define INTERVAL (100 * ZENO_MILLISECOND)

bool zeno_inbox_receive(zeno_inbox *inbox, const uint8_t *bytes, size_t size)
{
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
