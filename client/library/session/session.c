/* Sends messages, ends the session, and detects a lost connection and tries to resume it. */
#include "library/session/session.h"

#include <stdarg.h>
#include <stdio.h>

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

bool zeno_session_finish(zeno_client_session *session, zeno_client_end end, const char *format, ...)
{
    if (session->phase == ZENO_PHASE_ENDED)
        return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->reason.message, sizeof session->reason.message, format, arguments);
    va_end(arguments);
    session->phase = ZENO_PHASE_ENDED;
    session->end = end;
    if (session->transport != NULL)
        zeno_transport_close(session->transport, 0);
    return false;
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

void zeno_session_handle_disconnect(zeno_client_session *session, zeno_link_end end)
{
    const char *server = session->server;
    bool is_at_limit = end == ZENO_LINK_TOO_MANY_CONNECTIONS || end == ZENO_LINK_TOO_MANY_ATTEMPTS;
    const char *limit = end == ZENO_LINK_TOO_MANY_CONNECTIONS ? "connections" : "attempts";
    if (end == ZENO_LINK_OTHER_VERSION)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED,
                            "%s speaks another version of the handshake; use the same release of Zeno on both", server);
    else if (end == ZENO_LINK_OTHER_KEY)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED, "%s does not have the key that it was expected to have",
                            server);
    else if (end == ZENO_LINK_NO_ROOM && !session->was_welcomed)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED, "%s refused to let us in: the server is full", server);
    else if (is_at_limit && !session->was_welcomed)
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED,
                            "%s refused to let us in: too many %s from this address; its host can raise %s_per_address "
                            "or add the address to exempt_addresses",
                            server, limit, limit);
    else if (end == ZENO_LINK_UNREACHABLE && !session->was_welcomed)
        zeno_session_finish(session, ZENO_CLIENT_END_UNREACHABLE,
                            "no answer from %s; check that the server runs there and that its UDP port is open",
                            server);
    else if (session->phase != ZENO_PHASE_ENDED)
        try_to_resume(session);
}

void zeno_session_check_timeouts(zeno_client_session *session)
{
    if (session->phase == ZENO_PHASE_CONNECTING) {
        double resume_seconds = fmin(session->options->resume_seconds, session->welcome.resume_grace_ms / 1000.0);
        if (session->is_resuming && (double)(session->now - session->lost_at) / ZENO_SECOND >= resume_seconds)
            zeno_session_finish(session, ZENO_CLIENT_END_LOST, "lost the connection to %s", session->server);
    } else if (session->phase != ZENO_PHASE_ENDED) {
        bool is_playing = session->phase == ZENO_PHASE_PLAYING;
        zeno_nanoseconds timeout = is_playing ? session->welcome.timeout_ms * ZENO_MILLISECOND : JOIN_TIMEOUT;
        if (session->now - session->received_at > timeout)
            try_to_resume(session);
    }
}
