/* Both halves of the handshake, with the fuzzer on the path between them. It may alter, resize, redirect and invent
 * datagrams. An unproven address never draws more than it sent, and a pinned client keys with nobody but its server. */
#include "fuzz/script.h"
#include "transport/udp/handshake/client.h"
#include "transport/udp/handshake/server.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 48,
    MOST_BYTES = 256,
};

typedef enum action {
    PASS_REQUEST, /* XORed with the payload */
    PASS_REPLY,
    INVENT_REQUEST,
    INVENT_REPLY,
    WAIT,
    FILL_OR_EMPTY_SERVER,
    CONNECT_AGAIN,
} action;

typedef struct datagram {
    size_t size;
    uint8_t bytes[MOST_BYTES];
} datagram;

typedef struct scene {
    zeno_handshake_server *server;
    zeno_handshake_client client;
    zeno_nanoseconds now;
    datagram request, reply;
    bool is_full;
    bool was_keyed;
} scene;

static bool has_room(void *context, zeno_udp_address address)
{
    (void)address;
    return !((const scene *)context)->is_full;
}

static uint32_t count_same_host(void *context, zeno_udp_address address)
{
    (void)context;
    return address.port;
}

static uint8_t *alter(const datagram *genuine, const fuzz_step *step, size_t *size)
{
    *size = genuine->size > step->size ? genuine->size : step->size;
    uint8_t *bytes = calloc(*size > 0 ? *size : 1, 1);
    FUZZ_REQUIRE(bytes != NULL);
    memcpy(bytes, genuine->bytes, genuine->size);
    for (size_t i = 0; i < step->size; i++)
        bytes[i] ^= step->bytes[i];
    return bytes;
}

static void send_to_server(scene *self, const datagram *genuine, const fuzz_step *step)
{
    size_t size;
    uint8_t *bytes = alter(genuine, step, &size);
    zeno_udp_address sender = {.host = step->actor == 3 ? 2 : 1, .port = (uint16_t)(1 + step->actor)};
    zeno_handshake_reply reply;
    size_t reply_size =
        zeno_is_handshake(bytes, size) ? zeno_handshake_server_answer(self->server, sender, bytes, size, &reply) : 0;
    FUZZ_REQUIRE(reply_size <= size || zeno_handshake_server_find(self->server, sender) != NULL);
    if (reply_size > 0) {
        self->reply.size = reply_size;
        memcpy(self->reply.bytes, &reply, reply_size);
    }
    free(bytes);
}

static void send_to_client(scene *self, const datagram *genuine, const fuzz_step *step)
{
    size_t size;
    uint8_t *bytes = alter(genuine, step, &size);
    zeno_sealing sealing;
    if (zeno_is_handshake(bytes, size) &&
        zeno_handshake_client_receive(&self->client, self->now, bytes, size, &sealing)) {
        FUZZ_REQUIRE(memcmp(self->client.server_key, zeno_handshake_server_public_key(self->server),
                            ZENO_SERVER_KEY_BYTES) == 0);
        FUZZ_REQUIRE(size == self->reply.size && memcmp(bytes, self->reply.bytes, size) == 0);
        self->was_keyed = true;
    }
    free(bytes);
}

static void take_step(scene *self, const fuzz_step *step)
{
    static const datagram nothing;
    self->now += step->ticks * (step->action == WAIT ? ZENO_SECOND : 40 * ZENO_MILLISECOND);
    zeno_handshake_server_begin_poll(self->server, self->now);
    size_t size = zeno_handshake_client_run(&self->client, self->now);
    if (size > 0) {
        self->request.size = size;
        memcpy(self->request.bytes, &self->client.request, size);
    }
    if (step->action == PASS_REQUEST || step->action == INVENT_REQUEST)
        send_to_server(self, step->action == PASS_REQUEST ? &self->request : &nothing, step);
    else if (step->action == PASS_REPLY || step->action == INVENT_REPLY)
        send_to_client(self, step->action == PASS_REPLY ? &self->reply : &nothing, step);
    else if (step->action == FILL_OR_EMPTY_SERVER)
        self->is_full = !self->is_full;
    else if (step->action == CONNECT_AGAIN)
        zeno_handshake_client_start(&self->client);
}

static bool run(const uint8_t *bytes, size_t size)
{
    fuzz_restart_randomness();
    scene self = {.now = 1000 * ZENO_SECOND, .client.pinned = true};
    self.server = zeno_handshake_server_create(NULL, has_room, &self);
    FUZZ_REQUIRE(self.server != NULL);
    zeno_handshake_server_limit(
        self.server,
        &(zeno_handshake_limits){.connections = 3, .attempts_per_minute = 3, .count_same_host = count_same_host});
    memcpy(self.client.pinned_key, zeno_handshake_server_public_key(self.server), ZENO_SERVER_KEY_BYTES);
    zeno_handshake_client_start(&self.client);

    uint32_t steps = 0;
    fuzz_script_reader reader = {.rest = bytes, .size = size};
    for (fuzz_step step; fuzz_script_next(&reader, MOST_BYTES, &step);) {
        if (steps++ < MOST_STEPS)
            take_step(&self, &step);
    }
    zeno_handshake_server_destroy(self.server);
    return self.was_keyed;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static const uint8_t unaltered[sizeof(zeno_handshake_reply)];
    static const size_t sizes[] = {ZENO_HELLO_BYTES, ZENO_CHALLENGE_BYTES, sizeof(zeno_handshake_request),
                                   sizeof(zeno_handshake_reply)};
    static fuzz_script script;
    script.size = 0;
    for (uint32_t i = 0; i < 4; i++)
        fuzz_script_add(&script, (fuzz_step){i % 2 == 0 ? PASS_REQUEST : PASS_REPLY, 0, 1, unaltered, sizes[i]});
    sink(script.bytes, script.size);

    zeno_handshake_request hello = {.header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO)};
    fuzz_script_add(&script, (fuzz_step){INVENT_REQUEST, 1, 1, (const uint8_t *)&hello, ZENO_HELLO_BYTES});
    fuzz_script_add(&script, (fuzz_step){.action = CONNECT_AGAIN});
    for (uint32_t i = 0; i < 4; i++)
        fuzz_script_add(&script, (fuzz_step){.action = i % 2 == 0 ? PASS_REQUEST : PASS_REPLY, .ticks = 1});
    sink(script.bytes, script.size);
}

const fuzz_target FUZZ_HANDSHAKE = {run, make_seeds};
