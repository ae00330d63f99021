#include "bench/flood/barrage.h"

#include "transport/udp/handshake/sealing.h"

#include <arpa/inet.h>

enum {
    FIRST_STRANGER_HOST = 0x7F010001,
    MOST_JUNK_BYTES = 1472
};

typedef enum junk_kind {
    JUNK_NOISE,
    JUNK_ALTERED,
    JUNK_FALSE_COOKIE,
    JUNK_CONNECT,
    JUNK_KIND_COUNT
} junk_kind;

bool barrage_open(barrage *flood, const wiretap *tap)
{
    flood->tap = tap;
    for (uint32_t index = 0; index < BARRAGE_STRANGERS; index++) {
        int socket = zeno_socket_open();
        if (socket < 0 || !zeno_socket_bind(socket, (zeno_udp_address){.host = htonl(FIRST_STRANGER_HOST + index)}))
            return false;
        flood->strangers[index].socket = socket;
    }
    return true;
}

static void send_from(barrage *flood, int socket, const void *bytes, size_t size)
{
    flood->sent += zeno_socket_send(socket, flood->tap->server, bytes, size);
}

static void fill(zeno_random *random, uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t bits = zeno_random_next(random);
        memcpy(bytes + done, &bits, size - done < sizeof bits ? size - done : sizeof bits);
    }
}

/* From the player's own port, and with a new counter, so that the server has to work out the tag. */
static void send_altered(barrage *flood)
{
    zeno_datagram copy = *wiretap_pick(flood->tap, &flood->random);
    fill(&flood->random, copy.bytes + ZENO_SEALED_HEADER_BYTES, ZENO_SEALED_COUNTER_BYTES);
    send_from(flood, flood->tap->socket, copy.bytes, copy.size);
}

static void send_junk(barrage *flood, const stranger *sender)
{
    junk_kind kind = (junk_kind)zeno_random_below(&flood->random, JUNK_KIND_COUNT);
    if (kind == JUNK_ALTERED) {
        send_altered(flood);
        return;
    }
    uint8_t bytes[MOST_JUNK_BYTES];
    size_t size = kind == JUNK_NOISE ? zeno_random_below(&flood->random, sizeof bytes + 1) : sizeof sender->request;
    fill(&flood->random, bytes, size);
    if (kind == JUNK_FALSE_COOKIE) {
        zeno_handshake_request request = sender->request;
        request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_EXCHANGE);
        fill(&flood->random, request.cookie.hash, sizeof request.cookie.hash);
        memcpy(bytes, &request, sizeof request);
    } else if (kind == JUNK_CONNECT) {
        bytes[0] = 0x8F;
        bytes[1] = 0xFF;
    }
    send_from(flood, sender->socket, bytes, size);
}

static void send_replay(barrage *flood)
{
    const zeno_datagram *kept = wiretap_pick(flood->tap, &flood->random);
    send_from(flood, flood->tap->socket, kept->bytes, kept->size);
}

/* Returns a cookie if it has one, which asks for the costly step; otherwise says hello with a new key. */
static void send_half_open(barrage *flood, stranger *sender)
{
    zeno_handshake_request *request = &sender->request;
    bool has_cookie = false;
    zeno_datagram arrival;
    while (zeno_socket_receive(sender->socket, &arrival)) {
        flood->accepts += arrival.size == sizeof(zeno_handshake_reply);
        if (arrival.size == ZENO_CHALLENGE_BYTES) {
            memcpy(&request->cookie, arrival.bytes + ZENO_REFUSAL_BYTES, sizeof request->cookie);
            has_cookie = true;
        }
    }
    if (!has_cookie)
        fill(&flood->random, request->client_key, sizeof request->client_key);
    request->header = zeno_handshake_header_of(has_cookie ? ZENO_HANDSHAKE_EXCHANGE : ZENO_HANDSHAKE_HELLO);
    send_from(flood, sender->socket, request, has_cookie ? sizeof *request : ZENO_HELLO_BYTES);
}

void barrage_send_one(barrage *flood)
{
    uint64_t turn = flood->turns++;
    stranger *sender = &flood->strangers[turn / 3 % BARRAGE_STRANGERS];
    if (turn % 3 == 0)
        send_junk(flood, sender);
    else if (turn % 3 == 1)
        send_replay(flood);
    else
        send_half_open(flood, sender);
}
