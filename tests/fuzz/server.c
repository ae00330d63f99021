/* A whole server on a loopback port of its own, fed datagrams: by a stranger, and by a client that holds good keys and
 * so reaches behind the seal. An honest client plays beside them, and must stay connected. */
#include "access/access.h"
#include "fuzz/fixture.h"
#include "fuzz/insider.h"
#include "query/query.h"
#include "transport/address.h"
#include "transport/udp/handshake/messages.h"
#include "transport/udp/socket.h"

#include <netinet/in.h>

enum {
    MOST_JOINING_TICKS = 60,
    /* With those, less than the timeout, so that a datagram which the kernel holds up cannot fail a run. */
    MOST_TICKS = 36,
    MOST_STEP_BYTES = ZENO_MOST_DATAGRAM_BYTES + 16,
    BURST_DATAGRAMS = 40, /* in one tick, so that the listener reads in batches */
};

/* An action below the first is a message on that channel. */
typedef enum action {
    SEND_AS_STRANGER = ZENO_CHANNEL_COUNT,
    SEND_UNSEALED,
    SEND_SEALED_COMMANDS,
    CONNECT_AGAIN,
    SEND_WITH_CHALLENGE, /* as the stranger, followed by what the server last asked it to echo */
} action;

typedef struct scene {
    zeno_access *access;
    zeno_transport *listener;
    zeno_udp_address address;
    zeno_match *match;
    zeno_client *bystander;
    zeno_transport *insider;
    bool insider_is_connected;
    int stranger;
    bool has_challenged;
    uint8_t challenge[4];
    zeno_queries queries;
    zeno_nanoseconds now;
} scene;

static void on_connected(void *context, zeno_peer peer)
{
    (void)peer;
    ((scene *)context)->insider_is_connected = true;
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)context;
    (void)peer;
    (void)channel;
    (void)bytes;
    (void)size;
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)peer;
    (void)end;
    ((scene *)context)->insider_is_connected = false;
}

static size_t answer_query(void *context, zeno_udp_address sender, const uint8_t *request, size_t size,
                           uint8_t reply[ZENO_MOST_DATAGRAM_BYTES])
{
    scene *self = context;
    zeno_query_facts facts = {.match = self->match, .map_name = "stage", .mode_name = "free for all"};
    size_t reply_size = zeno_queries_answer(&self->queries, &facts, sender, request, size, reply, self->now);
    FUZZ_REQUIRE(reply_size <= size || self->has_challenged);
    if (reply_size == 5 + sizeof self->challenge && reply[4] == 'A') {
        memcpy(self->challenge, reply + 5, sizeof self->challenge);
        self->has_challenged = true;
    }
    return reply_size;
}

static void tick(scene *self)
{
    self->now += FUZZ_TICK;
    zeno_client_update_at(self->bystander, self->now);
    zeno_transport_poll(self->insider, self->now, &(zeno_transport_handler){self, on_connected, on_received, on_ended});
    zeno_transport_flush(self->insider, self->now);
    zeno_match_tick(self->match, self->now);
    FUZZ_REQUIRE(!self->bystander->session.is_resuming && self->bystander->session.phase != ZENO_PHASE_ENDED);
}

static void open_scene(scene *self)
{
    zeno_error error;
    zeno_settings settings = zeno_settings_default();
    self->access = zeno_access_open(&(zeno_access_options){.settings = &settings}, &error);
    FUZZ_REQUIRE(self->access != NULL && zeno_queries_start(&self->queries, &error));
    zeno_udp_listen_options listening = {.address = "127.0.0.1",
                                         .peer_capacity = fuzz_fixture_peer_capacity(),
                                         .secret_key = zeno_access_secret_key(self->access),
                                         .queries = {answer_query, self},
                                         .connections_per_address = settings.connections_per_address,
                                         .attempts_per_address_minute = settings.attempts_per_address};
    self->listener = zeno_udp_listen(&listening, &error);
    FUZZ_REQUIRE(self->listener != NULL);
    self->address = (zeno_udp_address){htonl(INADDR_LOOPBACK), zeno_udp_port(self->listener)};
    self->match = fuzz_fixture_match(self->listener, zeno_access_authorizer(self->access));

    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_write(self->address, server);
    zeno_connect_options connecting = {.server = server};
    zeno_client_options options = zeno_client_default_options();
    options.predict = false;
    self->bystander = zeno_client_create(&options, NULL, zeno_transport_connect(&connecting, &error), self->now);
    self->insider = zeno_transport_connect(&connecting, &error);
    self->stranger = zeno_socket_open();
    FUZZ_REQUIRE(self->bystander != NULL && self->bystander->session.transport != NULL && self->insider != NULL);
    FUZZ_REQUIRE(zeno_socket_bind(self->stranger, (zeno_udp_address){.host = self->address.host}));
}

static void close_scene(scene *self)
{
    zeno_client_free(self->bystander);
    zeno_transport_destroy(self->insider);
    zeno_socket_close(self->stranger);
    zeno_match_destroy(self->match);
    zeno_transport_destroy(self->listener);
    zeno_access_close(self->access);
}

static void send_with_challenge(const scene *self, const fuzz_step *step)
{
    uint8_t datagram[MOST_STEP_BYTES + sizeof self->challenge];
    memcpy(datagram, step->bytes, step->size);
    memcpy(datagram + step->size, self->challenge, sizeof self->challenge);
    zeno_socket_send(self->stranger, self->address, datagram, step->size + sizeof self->challenge);
}

static void take_step(scene *self, const fuzz_step *step)
{
    if (step->action < SEND_AS_STRANGER && step->size <= ZENO_MOST_MESSAGE_BYTES)
        zeno_transport_send(self->insider, 0, (zeno_channel)step->action, step->bytes, step->size);
    else if (step->action == SEND_AS_STRANGER)
        zeno_socket_send(self->stranger, self->address, step->bytes, step->size);
    else if (step->action == SEND_UNSEALED)
        insider_send_raw(self->insider, self->address, step->bytes, step->size);
    else if (step->action == SEND_SEALED_COMMANDS)
        insider_send_commands(self->insider, self->address, step->bytes, step->size);
    else if (step->action == CONNECT_AGAIN)
        zeno_transport_reconnect(self->insider);
    else if (step->action == SEND_WITH_CHALLENGE)
        send_with_challenge(self, step);
}

static bool run(const uint8_t *bytes, size_t size)
{
    fuzz_restart_randomness();
    scene self = {.now = FUZZ_START_TIME};
    open_scene(&self);
    for (int i = 0; i < MOST_JOINING_TICKS && !(self.insider_is_connected && self.bystander->has_played); i++)
        tick(&self);

    uint32_t ticks = 0;
    fuzz_script_reader reader = {.rest = bytes, .size = size};
    for (fuzz_step step; fuzz_script_next(&reader, MOST_STEP_BYTES, &step);) {
        for (uint32_t i = 0; i < step.ticks && ticks < MOST_TICKS; i++, ticks++)
            tick(&self);
        take_step(&self, &step);
    }
    tick(&self);
    bool got_in = zeno_match_count(self.match)->players_peak == zeno_match_settings(self.match)->bots + 2;
    close_scene(&self);
    return got_in;
}

static void add_odd_datagrams(fuzz_script *script)
{
    zeno_handshake_request request = {.header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO)};
    fuzz_script_add(script, (fuzz_step){SEND_AS_STRANGER, 0, 0, (const uint8_t *)&request, ZENO_HELLO_BYTES});
    request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_EXCHANGE);
    fuzz_script_add(script, (fuzz_step){SEND_UNSEALED, 0, 0, (const uint8_t *)&request, sizeof request});
    static const uint8_t query[] = "\xFF\xFF\xFF\xFFTSource Engine Query";
    fuzz_script_add(script, (fuzz_step){SEND_AS_STRANGER, 0, 0, query, sizeof query});
    fuzz_script_add(script, (fuzz_step){SEND_WITH_CHALLENGE, 0, 2, query, sizeof query});
    fuzz_script_add(script, (fuzz_step){SEND_WITH_CHALLENGE, 0, 0, (const uint8_t *)"\xFF\xFF\xFF\xFFU", 5});

    /* ENet's commands: acknowledge, reliable after a gap, verify and disconnect. The third is an acknowledge with two
     * unreliable messages behind it. */
    static const uint8_t commands[][44] = {
        {0x01, 1, 0, 1, 0, 1, 0, 0}, {0x86, 2, 0, 3, 0, 18},         {0x01, 1, 0, 1, 0, 1, 0, 0, 0x10, 0, 0x10, 12},
        {0x83, 0xFF, 0, 2},          {0x84, 0xFF, 0, 2, 0, 0, 0, 1},
    };
    static const size_t sizes[] = {8, 24, 24, 44, 8};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
        fuzz_script_add(script, (fuzz_step){SEND_SEALED_COMMANDS, 0, 1, commands[i], sizes[i]});
    for (size_t i = 0; i < BURST_DATAGRAMS; i++)
        fuzz_script_add(script, (fuzz_step){SEND_SEALED_COMMANDS, 0, 0, commands[2], sizes[2]});
    fuzz_script_add(script, (fuzz_step){.action = CONNECT_AGAIN, .ticks = 1});
    fuzz_script_add(script, (fuzz_step){.action = SEND_UNSEALED, .ticks = 6});
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static fuzz_script from_client;
    static fuzz_script from_server;
    static fuzz_script opening;
    fuzz_fixture_record(FUZZ_ROLE_TUNER, &from_client, &from_server);
    sink(from_client.bytes, from_client.size);

    opening.size = 0;
    uint32_t count = 0;
    fuzz_script_reader reader = {.rest = from_client.bytes, .size = from_client.size};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_MESSAGE_BYTES, &step);) {
        if (count++ < 5)
            fuzz_script_add(&opening, step);
    }
    add_odd_datagrams(&opening);
    sink(opening.bytes, opening.size);
}

const fuzz_target FUZZ_SERVER = {run, make_seeds};
