/* Takes what the transport delivers to where it belongs, notices a lost connection and tries to resume it. */
#include "library/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define GREETING_PATIENCE (8 * ZENO_SECOND)

void zeno_client_say(zeno_client *client, const zeno_session_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(message, bytes, sizeof bytes);
    /* If it fails the connection is gone, which the silence will show. */
    (void)zeno_transport_send(client->transport, 0, ZENO_CHANNEL_RELIABLE, bytes, size);
    client->session.asked_at = client->session.spoke_at = client->now;
}

void zeno_client_finish(zeno_client *client, zeno_client_end end, const char *format, ...)
{
    zeno_session *session = &client->session;
    if (session->stage == ZENO_STAGE_ENDED)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->reason.message, sizeof session->reason.message, format, arguments);
    va_end(arguments);
    session->stage = ZENO_STAGE_ENDED;
    session->end = end;
    if (client->transport != NULL)
        zeno_transport_close(client->transport, 0);
}

static void give_up_if_too_long(zeno_client *client)
{
    const zeno_session *session = &client->session;
    double patience_seconds = fmin(client->options.resume_seconds, session->welcome.resume_grace_ms / 1000.0);
    if ((double)(client->now - session->lost_at) / ZENO_SECOND >= patience_seconds)
        zeno_client_finish(client, ZENO_CLIENT_END_LOST, "lost the connection to %s", client->server);
}

static void try_to_resume(zeno_client *client)
{
    zeno_session *session = &client->session;
    if (!session->was_welcomed) {
        zeno_client_finish(client, ZENO_CLIENT_END_UNREACHABLE, "%s accepted the connection but sent no welcome",
                           client->server);
        return;
    }
    if (!session->is_resuming) {
        session->is_resuming = true;
        session->lost_at = client->now;
        zeno_client_log(client, "the connection to %s has gone silent; trying to resume", client->server);
    }
    free(session->download);
    session->download = NULL;
    session->stage = ZENO_STAGE_DIALING;
    zeno_transport_reconnect(client->transport);
}

static void hear_farewell(zeno_client *client, const zeno_farewell *farewell)
{
    if (farewell->reason == ZENO_FAREWELL_STOPPING)
        zeno_client_finish(client, ZENO_CLIENT_END_SERVER_STOPPED, "%s: %s", client->server, farewell->text);
    else if (farewell->reason == ZENO_FAREWELL_REFUSED)
        zeno_client_finish(client, ZENO_CLIENT_END_REFUSED, "%s refused to let us in: %s", client->server,
                           farewell->text);
    else
        zeno_client_finish(client, ZENO_CLIENT_END_DROPPED, "%s dropped us: %s", client->server, farewell->text);
}

static bool hear_reliable(zeno_client *client, const uint8_t *bytes, size_t size)
{
    if (size > 0 && bytes[0] == ZENO_MESSAGE_EVENTS)
        return client->session.stage >= ZENO_STAGE_READY && zeno_hear_notices(client, bytes, size);
    if (size > 0 && bytes[0] >= ZENO_MESSAGE_GAME)
        return client->session.stage >= ZENO_STAGE_READY && zeno_inbox_hear(client, bytes, size);
    zeno_session_message message;
    if (!zeno_session_message_read(&message, bytes, size))
        return false;
    if (message.type == ZENO_MESSAGE_FAREWELL)
        hear_farewell(client, &message.farewell);
    else if (message.type == ZENO_MESSAGE_WELCOME && client->session.stage >= ZENO_STAGE_GREETING)
        zeno_joining_hear_welcome(client, &message.welcome);
    else
        return false;
    return true;
}

static void on_connected(void *context, zeno_peer peer)
{
    (void)peer;
    zeno_client *client = context;
    client->session.heard_at = client->now;
    if (client->session.stage == ZENO_STAGE_DIALING)
        zeno_joining_greet(client);
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    zeno_client *client = context;
    zeno_stage stage = client->session.stage;
    if (stage == ZENO_STAGE_ENDED)
        return;
    size_t downloaded_bytes = client->session.downloaded_bytes;
    bool understood = true;
    if (channel == ZENO_CHANNEL_RELIABLE)
        understood = hear_reliable(client, bytes, size);
    else if (channel == ZENO_CHANNEL_UNRELIABLE && stage >= ZENO_STAGE_READY)
        understood = zeno_hear_snapshot(client, bytes, size);
    else if (channel == ZENO_CHANNEL_BULK && stage == ZENO_STAGE_DOWNLOADING)
        zeno_joining_hear_map(client, bytes, size);
    if (stage == ZENO_STAGE_PLAYING || client->session.stage != stage ||
        client->session.downloaded_bytes != downloaded_bytes)
        client->session.heard_at = client->now;
    if (!understood)
        zeno_client_finish(client, ZENO_CLIENT_END_BROKEN_SERVER, "%s sent a malformed or unexpected message",
                           client->server);
}

static void refused_for_limit(zeno_client *client, const char *what, const char *setting)
{
    zeno_client_finish(client, ZENO_CLIENT_END_REFUSED,
                       "%s refused to let us in: %s from this address; its host can raise %s or add the address to "
                       "exempt_addresses",
                       client->server, what, setting);
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)peer;
    zeno_client *client = context;
    bool is_first_attempt = !client->session.was_welcomed;
    if (client->session.stage == ZENO_STAGE_ENDED)
        return;
    if (end == ZENO_LINK_OTHER_VERSION)
        zeno_client_finish(client, ZENO_CLIENT_END_REFUSED,
                           "%s speaks another version of the handshake; use the same release of Zeno on both",
                           client->server);
    else if (end == ZENO_LINK_OTHER_KEY)
        zeno_client_finish(client, ZENO_CLIENT_END_REFUSED, "%s does not have the key that it was expected to have",
                           client->server);
    else if (end == ZENO_LINK_NO_ROOM && is_first_attempt)
        zeno_client_finish(client, ZENO_CLIENT_END_REFUSED, "%s refused to let us in: the server is full",
                           client->server);
    else if (end == ZENO_LINK_TOO_MANY_CONNECTIONS && is_first_attempt)
        refused_for_limit(client, "too many connections", "connections_per_address");
    else if (end == ZENO_LINK_TOO_MANY_ATTEMPTS && is_first_attempt)
        refused_for_limit(client, "too many attempts", "attempts_per_address");
    else if (end == ZENO_LINK_UNREACHABLE && is_first_attempt)
        zeno_client_finish(client, ZENO_CLIENT_END_UNREACHABLE,
                           "no answer from %s; check that the server runs there and that its UDP port is open",
                           client->server);
    else
        try_to_resume(client);
}

void zeno_client_receive(zeno_client *client)
{
    zeno_transport_handler handler = {client, on_connected, on_received, on_ended};
    zeno_transport_poll(client->transport, client->now, &handler);

    const zeno_session *session = &client->session;
    if (session->stage == ZENO_STAGE_DIALING && session->is_resuming)
        give_up_if_too_long(client);
    if (session->stage == ZENO_STAGE_DIALING || session->stage == ZENO_STAGE_ENDED)
        return;
    zeno_nanoseconds patience =
        session->stage == ZENO_STAGE_PLAYING ? session->welcome.timeout_ms * ZENO_MILLISECOND : GREETING_PATIENCE;
    if (client->now - session->heard_at > patience)
        try_to_resume(client);
}
