/* From a connection to a place in the match: hello, welcome, the map, ready. A resumed session goes the same way. */
#include "library/state.h"

#include "base/allowance.h"
#include "transport/udp/udp.h"

#include <stdlib.h>
#include <string.h>

#define HISTORY_SECONDS 4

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
static bool show_credential(const zeno_client *client, zeno_hello *hello)
{
    zeno_public_key named;
    if (zeno_token_find_server(client->credential, &named)) {
        memcpy(hello->credential, client->credential, sizeof hello->credential);
        return is_same_key(&named, &client->session.server_key);
    }
    if (client->credential[0] != '\0')
        zeno_password_prove(client->credential, &client->session.server_key, hello->credential);
    return true;
}

void zeno_joining_greet(zeno_client *client)
{
    zeno_session *session = &client->session;
    if (client->is_on_udp)
        zeno_udp_server_key(client->transport, session->server_key.bytes);
    bool resumes = session->was_welcomed && is_same_key(&session->server_key, &session->welcomer_key);
    zeno_session_message message = {.type = ZENO_MESSAGE_HELLO};
    message.hello = (zeno_hello){
        .protocol_version = ZENO_PROTOCOL_VERSION,
        .simulation_version = ZENO_SIMULATION_VERSION,
        .spectates = client->options.spectate,
        .resumed_player = resumes ? session->welcome.player : ZENO_NO_PLAYER,
    };
    memcpy(message.hello.name, client->name, sizeof client->name);
    memcpy(message.hello.resume_secret, session->welcome.resume_secret, ZENO_RESUME_SECRET_SIZE);
    if (!show_credential(client, &message.hello)) {
        zeno_client_finish(client, ZENO_CLIENT_END_REFUSED,
                           "the connect token is for another server: %s does not have the key that it names",
                           client->server);
        return;
    }
    session->stage = ZENO_STAGE_GREETING;
    zeno_client_say(client, &message);
}

static bool start_afresh(zeno_client *client)
{
    const zeno_welcome *welcome = &client->session.welcome;
    zeno_schedule_start(&client->schedule, welcome, client->session.map->collision);
    client->events.rules_revision = welcome->rules_revision;
    client->has_fresh_snapshot = false;
    client->outbox.has_viewpoint = client->options.spectate;
    memset(client->inbox.match_fields, 0, sizeof client->inbox.match_fields);

    uint32_t capacity = 256;
    while (capacity < HISTORY_SECONDS * welcome->rules.tick_rate)
        capacity *= 2;
    free(client->prediction.moments);
    client->prediction = (zeno_prediction){
        .schedule = &client->schedule,
        .player = welcome->player,
        .capacity = capacity,
        .moments = calloc(capacity, sizeof(zeno_moment)),
    };
    if (!client->options.predict)
        return client->prediction.moments != NULL;
    client->arrows->count = 0;
    zeno_remotes_destroy(client->remotes);
    client->remotes = zeno_remotes_create(&client->clock, &client->schedule);
    return client->prediction.moments != NULL && client->remotes != NULL;
}

static void say_about_map(zeno_client *client, zeno_message_type type)
{
    zeno_client_say(client, &(zeno_session_message){.type = type, .map_edition = client->session.welcome.map_edition});
}

static void become_ready(zeno_client *client)
{
    if (!start_afresh(client)) {
        zeno_client_finish(client, ZENO_CLIENT_END_LOST, "out of memory");
        return;
    }
    client->session.stage = ZENO_STAGE_READY;
    client->session.map_serial++;
    say_about_map(client, ZENO_MESSAGE_READY);
}

static void start_download(zeno_client *client)
{
    zeno_session *session = &client->session;
    session->downloaded_bytes = 0;
    session->download = malloc(session->welcome.map_size);
    if (session->download == NULL) {
        zeno_client_finish(client, ZENO_CLIENT_END_LOST, "out of memory for a map of %u bytes",
                           session->welcome.map_size);
        return;
    }
    session->stage = ZENO_STAGE_DOWNLOADING;
    say_about_map(client, ZENO_MESSAGE_MAP_REQUEST);
}

/* What the client keeps of its intentions depends on whether this is the same player, and in the same world. */
static void carry_over(zeno_client *client, const zeno_welcome *welcome)
{
    const zeno_session *session = &client->session;
    zeno_intentions *intentions = &client->intentions;
    if (!welcome->resumed) {
        zeno_client_log(client, "%s no longer had our player; joining as a new one", client->server);
        *intentions = (zeno_intentions){.controls = intentions->controls};
        return;
    }
    client->statistics.resumes += session->stage == ZENO_STAGE_GREETING;
    if (welcome->map_edition != session->welcome.map_edition) {
        memset(intentions->arrow_cooldowns, 0, sizeof intentions->arrow_cooldowns);
        memset(intentions->skills_ready, 0, sizeof intentions->skills_ready);
    }
}

void zeno_joining_hear_welcome(zeno_client *client, const zeno_welcome *welcome)
{
    zeno_session *session = &client->session;
    if (welcome->protocol_version != ZENO_PROTOCOL_VERSION || welcome->simulation_version != ZENO_SIMULATION_VERSION) {
        zeno_client_finish(
            client, ZENO_CLIENT_END_REFUSED,
            "%s has protocol version %u and simulation version %u, and this client has %u and %u; use the "
            "same release of Zeno on both",
            client->server, welcome->protocol_version, welcome->simulation_version, ZENO_PROTOCOL_VERSION,
            ZENO_SIMULATION_VERSION);
        return;
    }
    if (!zeno_allowance_spend(&session->welcomes_paid_until, client->now, WELCOMES_PER_SECOND, MOST_WELCOMES_AT_ONCE)) {
        zeno_client_finish(client, ZENO_CLIENT_END_BROKEN_SERVER, "%s changes its map too often", client->server);
        return;
    }
    session->heard_at = client->now;
    if (session->was_welcomed)
        carry_over(client, welcome);
    session->was_welcomed = true;
    session->welcome = *welcome;
    session->welcomer_key = session->server_key;
    if (session->stage == ZENO_STAGE_GREETING)
        session->round_trip = client->now - session->asked_at;
    free(session->download);
    session->download = NULL;
    client->has_played = false;

    if (session->map != NULL)
        zeno_map_store_release(client->options.maps, session->map);
    session->map = zeno_map_store_find(client->options.maps, welcome->map_hash);
    if (session->map != NULL)
        become_ready(client);
    else
        start_download(client);
}

void zeno_joining_hear_map(zeno_client *client, const uint8_t *bytes, size_t size)
{
    zeno_session *session = &client->session;
    if (size == 0 || bytes[0] != session->welcome.map_edition)
        return;
    bytes++;
    size--;
    if (size > session->welcome.map_size - session->downloaded_bytes) {
        zeno_client_finish(client, ZENO_CLIENT_END_BROKEN_SERVER, "%s sent more of a map than it announced",
                           client->server);
        return;
    }
    memcpy(session->download + session->downloaded_bytes, bytes, size);
    session->downloaded_bytes += size;
    if (session->downloaded_bytes < session->welcome.map_size)
        return;

    zeno_error error;
    session->map = zeno_map_store_add(client->options.maps, session->welcome.map_hash, session->download,
                                      session->downloaded_bytes, &error);
    free(session->download);
    session->download = NULL;
    if (session->map != NULL)
        become_ready(client);
    else
        zeno_client_finish(client, ZENO_CLIENT_END_BROKEN_SERVER, "the map from %s cannot be used: %s", client->server,
                           error.message);
}
