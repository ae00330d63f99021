/* A client's life, and one update from top to bottom. */
#include "library/state.h"

#include "base/text.h"
#include "library/platform.h"
#include "transport/udp/udp.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEP_ALIVE_INTERVAL (250 * ZENO_MILLISECOND)
#define GOODBYE_PATIENCE (1000 * ZENO_MILLISECOND)
#define IDLE_POLL_SECONDS 0.004

_Static_assert(ZENO_CLIENT_NAME_CAPACITY == ZENO_NAME_CAPACITY, "names are copied between the two as they are");

zeno_client_options zeno_client_default_options(void)
{
    return (zeno_client_options){.server = "127.0.0.1:7777", .name = "", .predict = true, .resume_seconds = 8.0};
}

static bool is_given(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static void take_credential(zeno_client *client, const zeno_client_options *options)
{
    const char *credential = is_given(options->token) ? options->token : options->password;
    if (!is_given(credential))
        return;
    zeno_text_copy_plain(client->credential, sizeof client->credential, credential);
    if (strcmp(client->credential, credential) != 0)
        zeno_client_finish(client, ZENO_CLIENT_END_BAD_OPTIONS,
                           "a password or a token must be one line of UTF-8, of at most %d bytes",
                           ZENO_CREDENTIAL_CAPACITY - 1);
}

zeno_client *zeno_client_create(const zeno_client_options *options, zeno_transport *transport, zeno_nanoseconds now)
{
    zeno_client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        if (transport != NULL)
            zeno_transport_destroy(transport);
        return NULL;
    }
    client->options = *options;
    client->transport = transport;
    client->now = now;
    zeno_text_copy_plain(client->server, sizeof client->server, options->server != NULL ? options->server : "");
    zeno_text_copy_plain(client->name, sizeof client->name, options->name != NULL ? options->name : "");
    client->outbox.viewpoint.followed = ZENO_NO_PLAYER;
    client->owns_maps = options->maps == NULL;
    if (client->owns_maps)
        client->options.maps = zeno_map_store_create(NULL);
    if (options->predict)
        client->arrows = calloc(1, sizeof *client->arrows);
    if (client->options.maps == NULL || (options->predict && client->arrows == NULL)) {
        zeno_client_free(client);
        return NULL;
    }
    take_credential(client, options);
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

static zeno_transport *dial(const zeno_client_options *options, zeno_error *error)
{
    uint8_t key[ZENO_SERVER_KEY_BYTES];
    bool is_pinned = is_given(options->server_key);
    if (is_pinned && (strlen(options->server_key) != 2 * sizeof key ||
                      sodium_hex2bin(key, sizeof key, options->server_key, 2 * sizeof key, NULL, NULL, NULL) != 0)) {
        zeno_fail(error, "a server's key must be %zu hexadecimal digits", 2 * sizeof key);
        return NULL;
    }
    zeno_udp_connect_options udp = {
        .server = options->server != NULL ? options->server : "",
        .conditioned = is_conditioned(options),
        .conditions = conditions_of(&options->link),
        .seed = options->link_seed,
        .pinned_key = is_pinned ? key : NULL,
    };
    return zeno_udp_connect(&udp, error);
}

zeno_client *zeno_client_connect(const zeno_client_options *options)
{
    zeno_error error;
    zeno_transport *transport = dial(options, &error);
    zeno_client *client = zeno_client_create(options, transport, zeno_platform_now());
    if (client != NULL)
        client->is_on_udp = true;
    if (client != NULL && transport == NULL)
        zeno_client_finish(client, ZENO_CLIENT_END_BAD_OPTIONS, "%s", error.message);
    return client;
}

bool zeno_client_set_link(zeno_client *client, const zeno_client_link *link)
{
    if (client->transport == NULL || !is_conditioned(&client->options))
        return false;
    zeno_link_conditions conditions = conditions_of(link);
    zeno_udp_set_conditions(client->transport, &conditions);
    return true;
}

static void count_traffic(zeno_client *client, zeno_nanoseconds elapsed)
{
    zeno_transport_counters traffic = zeno_transport_count(client->transport);
    if (client->session.stage == ZENO_STAGE_PLAYING) {
        client->statistics.bytes_received += traffic.bytes_received - client->traffic.bytes_received;
        client->statistics.bytes_sent += traffic.bytes_sent - client->traffic.bytes_sent;
        client->statistics.seconds_playing += (double)elapsed / ZENO_SECOND;
    }
    client->traffic = traffic;
}

static void keep_alive(zeno_client *client)
{
    zeno_stage stage = client->session.stage;
    if (stage < ZENO_STAGE_DOWNLOADING || stage == ZENO_STAGE_ENDED ||
        client->now - client->session.spoke_at < KEEP_ALIVE_INTERVAL)
        return;
    client->clock.valid_from = client->clock.local_ticks;
    zeno_intentions_send(client);
}

void zeno_client_update_at(zeno_client *client, zeno_nanoseconds now)
{
    if (client->transport == NULL)
        return;
    zeno_nanoseconds elapsed = now - client->now;
    client->now = now;
    zeno_client_receive(client);
    if (client->session.stage == ZENO_STAGE_PLAYING) {
        zeno_play(client, elapsed);
        zeno_outbox_send_what_is_due(client);
    }

    keep_alive(client);
    zeno_transport_flush(client->transport, now);
    count_traffic(client, elapsed);
}

void zeno_client_update(zeno_client *client)
{
    zeno_prefetch_client(client);
    zeno_client_update_at(client, zeno_platform_now());
}

double zeno_client_seconds_until_due(const zeno_client *client)
{
    if (client->transport == NULL)
        return IDLE_POLL_SECONDS;
    const zeno_clock *clock = &client->clock;
    double seconds = IDLE_POLL_SECONDS;
    if (client->session.stage == ZENO_STAGE_PLAYING) {
        double ticks = (double)client->prediction.tick + 1.0 - zeno_clock_input_tick(clock);
        bool is_held = ticks < 0.02 && client->session.spoke_at != client->now;
        seconds = is_held ? IDLE_POLL_SECONDS : fmin(ticks / fmax(clock->input_speed, 0.5), 1.2) / clock->tick_rate;
    }
    zeno_nanoseconds link_due = zeno_transport_next_due(client->transport);
    if (link_due != INT64_MAX)
        seconds = fmin(seconds, (double)(link_due - client->now) / ZENO_SECOND);
    return fmax(seconds - (double)(zeno_platform_now() - client->now) / ZENO_SECOND, 0.0);
}

void zeno_client_leave(zeno_client *client)
{
    if (client->session.stage == ZENO_STAGE_ENDED)
        return;
    zeno_client_say(client, &(zeno_session_message){.type = ZENO_MESSAGE_FAREWELL});
    zeno_client_finish(client, ZENO_CLIENT_END_LEFT, "left the server");
    zeno_transport_flush(client->transport, client->now);
}

void zeno_client_free(zeno_client *client)
{
    if (client == NULL)
        return;
    if (client->transport != NULL)
        zeno_transport_destroy(client->transport);
    if (client->session.map != NULL)
        zeno_map_store_release(client->options.maps, client->session.map);
    if (client->owns_maps)
        zeno_map_store_destroy(client->options.maps);
    zeno_remotes_destroy(client->remotes);
    free(client->arrows);
    free(client->prediction.moments);
    free(client->session.download);
    sodium_memzero(client->credential, sizeof client->credential);
    free(client);
}

void zeno_client_destroy(zeno_client *client)
{
    if (client == NULL)
        return;
    zeno_client_leave(client);
    while (client->session.end == ZENO_CLIENT_END_LEFT && zeno_transport_is_closing(client->transport) &&
           zeno_platform_now() - client->session.spoke_at < GOODBYE_PATIENCE) {
        zeno_platform_sleep(2 * ZENO_MILLISECOND);
        zeno_client_update(client);
    }
    zeno_client_free(client);
}

void zeno_client_log(const zeno_client *client, const char *format, ...)
{
    if (client->options.log == NULL)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    client->options.log(client->options.context, line);
}
