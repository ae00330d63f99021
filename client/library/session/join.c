/* From a connection to a slot in the match: hello, welcome, the map, ready. A resumed session goes the same way. */
#include "library/session/session.h"

#include "base/rate_limit.h"

#include <string.h>

enum {
    /* Each may cost the loading of a map. */
    WELCOMES_PER_SECOND = 10,
    MOST_WELCOMES_AT_ONCE = 64,
};

static bool is_same_key(const zeno_public_key *first, const zeno_public_key *second)
{
    return memcmp(first->bytes, second->bytes, sizeof first->bytes) == 0;
}

/* False if the credential is a token that this server must not see. */
static bool add_credential(const zeno_client_session *session, zeno_hello *hello)
{
    zeno_public_key named;
    if (zeno_token_find_server(session->credential, &named)) {
        memcpy(hello->credential, session->credential, sizeof hello->credential);
        return is_same_key(&named, &session->server_key);
    }
    if (session->credential[0] != '\0')
        zeno_password_prove(session->credential, &session->server_key, hello->credential);
    return true;
}

void zeno_session_send_hello(zeno_client_session *session)
{
    if (session->checks_server_key)
        zeno_transport_server_key(session->transport, session->server_key.bytes);
    bool resumes = session->was_welcomed && is_same_key(&session->server_key, &session->resume_key);
    zeno_session_message message = {.type = ZENO_MESSAGE_HELLO};
    message.hello = (zeno_hello){
        .protocol_version = ZENO_PROTOCOL_VERSION,
        .simulation_version = ZENO_SIMULATION_VERSION,
        .spectates = session->options->spectate,
        .predicts = session->options->predict,
        .step = zeno_step_identity_of(session->step),
        .resumed_player = resumes ? session->welcome.player : ZENO_NO_PLAYER,
    };
    memcpy(message.hello.name, session->name, sizeof session->name);
    memcpy(message.hello.resume_secret, session->welcome.resume_secret, ZENO_RESUME_SECRET_SIZE);
    if (!add_credential(session, &message.hello)) {
        zeno_session_finish(session, ZENO_CLIENT_END_REFUSED,
                            "the connect token is for another server: %s does not have the key that it names",
                            session->server);
        return;
    }
    session->phase = ZENO_PHASE_AWAITING_WELCOME;
    zeno_session_send_request(session, &message);
}

void zeno_session_send_ready(zeno_client_session *session)
{
    session->phase = ZENO_PHASE_READY;
    session->map_serial++;
    zeno_session_send_request(
        session, &(zeno_session_message){.type = ZENO_MESSAGE_READY, .map_edition = session->welcome.map_edition});
}

bool zeno_session_check_welcome(zeno_client_session *session, const zeno_welcome *welcome)
{
    if (welcome->protocol_version != ZENO_PROTOCOL_VERSION || welcome->simulation_version != ZENO_SIMULATION_VERSION)
        return zeno_session_finish(
            session, ZENO_CLIENT_END_REFUSED,
            "%s has protocol version %u and simulation version %u, and this client has %u and %u; use the "
            "same release of Zeno on both",
            session->server, welcome->protocol_version, welcome->simulation_version, ZENO_PROTOCOL_VERSION,
            ZENO_SIMULATION_VERSION);
    if (!zeno_rate_limit_take(&session->welcomes_paid_until, session->now, WELCOMES_PER_SECOND, MOST_WELCOMES_AT_ONCE))
        return zeno_session_finish(session, ZENO_CLIENT_END_BROKEN_SERVER, "%s changes its map too often",
                                   session->server);
    return true;
}

void zeno_session_receive_welcome(zeno_client_session *session, const zeno_welcome *welcome)
{
    session->received_at = session->now;
    session->was_welcomed = true;
    session->welcome = *welcome;
    session->resume_key = session->server_key;
    if (session->phase == ZENO_PHASE_AWAITING_WELCOME)
        session->round_trip = session->now - session->requested_at;
    zeno_session_start_loading(session);
}
