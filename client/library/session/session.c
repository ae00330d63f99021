/* Sends messages, ends the session, and detects a lost connection and tries to resume it. */
#include "library/session/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define JOIN_TIMEOUT (8 * ZENO_SECOND)

void zeno_session_send_request(zeno_client_session *session, const zeno_session_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(message, bytes, sizeof bytes);
    /* If it fails the connection is gone, which the silence will show. */
    (void)zeno_transport_send(session->transport, 0, ZENO_CHANNEL_RELIABLE, bytes, size);
    session->requested_at = session->sent_at = session->now;
}

void zeno_session_send_input(zeno_client_session *session, zeno_input_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, message, 0);
    if (zeno_stream_finish(&stream))
        (void)zeno_transport_send(session->transport, 0, ZENO_CHANNEL_UNRELIABLE, bytes, zeno_stream_size(&stream));
    session->sent_at = session->now;
}

bool zeno_session_send_play_message(zeno_client_session *session, const zeno_play_message *message)
{
    if (session->phase != ZENO_PHASE_PLAYING)
        return false;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_play_message_write(message, bytes, sizeof bytes);
    return zeno_transport_send(session->transport, 0, ZENO_CHANNEL_RELIABLE, bytes, size);
}

void zeno_session_finish(zeno_client_session *session, zeno_client_end end, const char *format, ...)
{
    if (session->phase == ZENO_PHASE_ENDED)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->reason.message, sizeof session->reason.message, format, arguments);
    va_end(arguments);
    session->phase = ZENO_PHASE_ENDED;
    session->end = end;
    if (session->transport != NULL)
        zeno_transport_close(session->transport, 0);
}

static void give_up_if_too_long(zeno_client_session *session)
{
    double timeout_seconds = fmin(session->options->resume_seconds, session->welcome.resume_grace_ms / 1000.0);
    if ((double)(session->now - session->lost_at) / ZENO_SECOND >= timeout_seconds)
        zeno_session_finish(session, ZENO_CLIENT_END_LOST, "lost the connection to %s", session->server);
}

static void try_to_resume(zeno_client_session *session)
{
    if (!session->was_welcomed) {
        zeno_session_finish(session, ZENO_CLIENT_END_UNREACHABLE, "%s accepted the connection but sent no welcome",
                            session->server);
        return;
    }
    if (!session->is_resuming) {
        session->is_resuming = true;
        session->lost_at = session->now;
        zeno_client_log(session->options, "the connection to %s has gone silent; trying to resume", session->server);
    }
    free(session->download);
    session->download = NULL;
    session->phase = ZENO_PHASE_CONNECTING;
    zeno_transport_reconnect(session->transport);
}

void zeno_session_receive_farewell(zeno_client_session *session, const zeno_farewell *farewell)
{
    if (farewell->reason == ZENO_FAREWELL_STOPPING)
        zeno_session_finish(session, ZENO_CLIENT_END_SERVER_STOPPED, "%s: %s", session->server, farewell->text);
    else if (farewell->reason == ZENO_FAREWELL_REFUSED)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED, "%s refused to let us in: %s", session->server,
                            farewell->text);
    else
        zeno_session_finish(session, ZENO_CLIENT_END_DROPPED, "%s dropped us: %s", session->server, farewell->text);
}

static void refused_for_limit(zeno_client_session *session, const char *what, const char *setting)
{
    zeno_session_finish(session, ZENO_CLIENT_END_REFUSED,
                        "%s refused to let us in: %s from this address; its host can raise %s or add the address to "
                        "exempt_addresses",
                        session->server, what, setting);
}

void zeno_session_handle_disconnect(zeno_client_session *session, zeno_link_end end)
{
    bool is_first_attempt = !session->was_welcomed;
    if (session->phase == ZENO_PHASE_ENDED)
        return;
    if (end == ZENO_LINK_OTHER_VERSION)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED,
                            "%s speaks another version of the handshake; use the same release of Zeno on both",
                            session->server);
    else if (end == ZENO_LINK_OTHER_KEY)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED, "%s does not have the key that it was expected to have",
                            session->server);
    else if (end == ZENO_LINK_NO_ROOM && is_first_attempt)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED, "%s refused to let us in: the server is full",
                            session->server);
    else if (end == ZENO_LINK_TOO_MANY_CONNECTIONS && is_first_attempt)
        refused_for_limit(session, "too many connections", "connections_per_address");
    else if (end == ZENO_LINK_TOO_MANY_ATTEMPTS && is_first_attempt)
        refused_for_limit(session, "too many attempts", "attempts_per_address");
    else if (end == ZENO_LINK_UNREACHABLE && is_first_attempt)
        zeno_session_finish(session, ZENO_CLIENT_END_UNREACHABLE,
                            "no answer from %s; check that the server runs there and that its UDP port is open",
                            session->server);
    else
        try_to_resume(session);
}

void zeno_session_check_timeouts(zeno_client_session *session)
{
    if (session->phase == ZENO_PHASE_CONNECTING && session->is_resuming)
        give_up_if_too_long(session);
    if (session->phase == ZENO_PHASE_CONNECTING || session->phase == ZENO_PHASE_ENDED)
        return;
    zeno_nanoseconds timeout =
        session->phase == ZENO_PHASE_PLAYING ? session->welcome.timeout_ms * ZENO_MILLISECOND : JOIN_TIMEOUT;
    if (session->now - session->received_at > timeout)
        try_to_resume(session);
}
