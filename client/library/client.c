/* Creates a client, connects its modules to each other, and destroys it. */
#include "library/instance.h"

#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "base/text.h"
#include "library/connector.h"
#include "library/platform/platform.h"
#include "step/step_loader.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define LEAVE_TIMEOUT (1000 * ZENO_MILLISECOND)

_Static_assert(ZENO_CLIENT_NAME_CAPACITY == ZENO_NAME_CAPACITY, "names are copied between the two as they are");

zeno_client_options zeno_client_default_options(void)
{
    return (zeno_client_options){.server = "127.0.0.1:7777", .name = "", .predict = true, .resume_seconds = 8.0};
}

static bool is_given(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static void take_credential(zeno_client_session *session, const zeno_client_options *options)
{
    const char *credential = is_given(options->token) ? options->token : options->password;
    if (!is_given(credential))
        return;
    zeno_text_copy_plain(session->credential, sizeof session->credential, credential);
    if (strcmp(session->credential, credential) != 0)
        zeno_session_finish(session, ZENO_CLIENT_END_BAD_OPTIONS,
                            "a password or a token must be one line of UTF-8, of at most %d bytes",
                            ZENO_CREDENTIAL_CAPACITY - 1);
}

static void log_in_host_mode(void *context, const char *line)
{
    zeno_client_host *host = context;
    zeno_float_mode_restore(&host->float_mode);
    host->log(host->context, line);
    host->float_mode = zeno_float_mode_enter_default();
}

static void take_options(zeno_client *client, const zeno_client_options *options)
{
    client->host = (zeno_client_host){.context = options->context, .log = options->log};
    client->options = *options;
    client->options.context = &client->host;
    client->options.log = options->log != NULL ? log_in_host_mode : NULL;
}

zeno_client *zeno_client_create(const zeno_client_options *options, const zeno_step *step, zeno_transport *transport,
                                zeno_nanoseconds now)
{
    zeno_client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        zeno_transport_destroy(transport);
        return NULL;
    }
    take_options(client, options);
    client->session =
        (zeno_client_session){.options = &client->options, .transport = transport, .now = now, .step = step};
    client->prediction = (zeno_prediction){.clock = &client->clock,
                                           .tick_rules = &client->tick_rules,
                                           .entities = &client->entities,
                                           .step = step,
                                           .events = &client->events,
                                           .is_enabled = options->predict};
    zeno_text_copy_plain(client->session.server, sizeof client->session.server,
                         options->server != NULL ? options->server : "");
    zeno_text_copy_plain(client->session.name, sizeof client->session.name, options->name != NULL ? options->name : "");
    client->input.controls = zeno_input_pack(&(zeno_input){0});
    client->outbox.viewpoint.followed = ZENO_NO_PLAYER;
    if (options->maps == NULL)
        client->options.maps = client->own_maps = zeno_map_store_create(NULL);
    if (options->predict)
        client->view = calloc(1, sizeof *client->view);
    if (client->options.maps == NULL || (options->predict && client->view == NULL)) {
        zeno_client_free(client);
        return NULL;
    }
    if (client->view != NULL) {
        client->view->prediction = &client->prediction;
        client->view->remotes.clock = &client->clock;
        client->view->remotes.tick_rules = &client->tick_rules;
        client->view->remotes.entities = &client->entities;
    }
    take_credential(&client->session, options);
    return client;
}

static zeno_link_conditions conditions_of(const zeno_client_link *link)
{
    return (zeno_link_conditions){
        .latency_ms = link->latency_ms,
        .jitter_ms = link->jitter_ms,
        .loss_percent = link->loss_percent,
        .duplicate_percent = link->duplicate_percent,
    };
}

static bool is_conditioned(const zeno_client_options *options)
{
    const zeno_client_link *link = &options->link;
    return options->link_can_change || link->latency_ms > 0.0 || link->jitter_ms > 0.0 || link->loss_percent > 0.0 ||
           link->duplicate_percent > 0.0;
}

static zeno_transport *open_transport(const zeno_client_options *options, zeno_connector *connector, zeno_error *error)
{
    uint8_t key[ZENO_SERVER_KEY_BYTES];
    bool is_pinned = is_given(options->server_key);
    if (is_pinned && (strlen(options->server_key) != 2 * sizeof key ||
                      sodium_hex2bin(key, sizeof key, options->server_key, 2 * sizeof key, NULL, NULL, NULL) != 0)) {
        zeno_fail(error, "a server's key must be %zu hexadecimal digits", 2 * sizeof key);
        return NULL;
    }
    zeno_connect_options connecting = {
        .server = options->server != NULL ? options->server : "",
        .conditioned = is_conditioned(options),
        .conditions = conditions_of(&options->link),
        .seed = options->link_seed,
        .pinned_key = is_pinned ? key : NULL,
    };
    return connector(&connecting, error);
}

zeno_client *zeno_client_connect(const zeno_client_options *options)
{
    return zeno_client_connect_with_step(options, NULL);
}

zeno_client *zeno_client_connect_with_step(const zeno_client_options *options, const zeno_step *step)
{
    return zeno_client_connect_through(options, step, zeno_transport_connect);
}

zeno_client *zeno_client_connect_through(const zeno_client_options *options, const zeno_step *step,
                                         zeno_connector *connector)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    zeno_error error;
    bool is_good = zeno_step_check(step, &error);
    zeno_transport *transport = is_good ? open_transport(options, connector, &error) : NULL;
    zeno_client *client = zeno_client_create(options, is_good ? step : NULL, transport, zeno_clock_now());
    if (client != NULL)
        client->session.checks_server_key = client->session.loads_in_background = true;
    if (client != NULL && transport == NULL)
        zeno_session_finish(&client->session, ZENO_CLIENT_END_BAD_OPTIONS, "%s", error.message);
    return client;
}

bool zeno_client_set_link(zeno_client *client, const zeno_client_link *link)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (client->session.transport == NULL || !is_conditioned(&client->options))
        return false;
    zeno_link_conditions conditions = conditions_of(link);
    zeno_transport_set_conditions(client->session.transport, &conditions);
    return true;
}

void zeno_client_leave(zeno_client *client)
{
    if (client->session.phase == ZENO_PHASE_ENDED)
        return;
    zeno_session_send_request(&client->session, &(zeno_session_message){.type = ZENO_MESSAGE_FAREWELL});
    zeno_session_finish(&client->session, ZENO_CLIENT_END_LEFT, "left the server");
    zeno_transport_flush(client->session.transport, client->session.now);
}

void zeno_client_free(zeno_client *client)
{
    if (client == NULL)
        return;
    zeno_transport_destroy(client->session.transport);
    zeno_stored_map_release(client->session.stored_map);
    zeno_map_store_destroy(client->own_maps);
    if (client->view != NULL)
        zeno_remotes_clear(&client->view->remotes);
    zeno_entity_store_clear(&client->entities);
    free(client->view);
    free(client->prediction.history);
    free(client->session.download);
    free(client->inbox.messages);
    sodium_memzero(client->session.credential, sizeof client->session.credential);
    free(client);
}

void zeno_client_destroy(zeno_client *client)
{
    if (client == NULL)
        return;
    zeno_client_leave(client);
    while (client->session.end == ZENO_CLIENT_END_LEFT && zeno_transport_is_closing(client->session.transport) &&
           zeno_clock_now() - client->session.sent_at < LEAVE_TIMEOUT) {
        zeno_clock_sleep(2 * ZENO_MILLISECOND);
        zeno_client_update(client);
    }
    zeno_client_free(client);
}
