#include "bench/web/handshake_flood.h"

#include "program/clocks.h"
#include "transport/webrtc/webrtc.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>

enum {
    FIRST_STRANGER_HOST = 0x7F010001,
    MOST_SENT_AT_ONCE = 500,
    DTLS_HANDSHAKE = 22, /* a datagram's first byte, which is 0 for a STUN request */
};

static void ignore_connected(void *context, zeno_peer peer)
{
    (void)context, (void)peer;
}

static void ignore_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)context, (void)peer, (void)channel, (void)bytes, (void)size;
}

static void ignore_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)context, (void)peer, (void)end;
}

static void serve(zeno_transport *transport)
{
    static const zeno_transport_handler deaf = {NULL, ignore_connected, ignore_received, ignore_ended};
    zeno_transport_poll(transport, zeno_clock_now(), &deaf);
    zeno_transport_flush(transport, zeno_clock_now());
}

static zeno_transport *dial(uint16_t port, zeno_error *error)
{
    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    return zeno_webrtc_connect(&(zeno_connect_options){.server = address}, NULL, error);
}

static bool find_first(const wiretap *tap, uint8_t kind, zeno_datagram *found)
{
    for (size_t i = 0; i < tap->count && i < WIRETAP_KEPT; i++) {
        *found = tap->kept[i];
        if (found->bytes[0] == kind)
            return true;
    }
    return false;
}

static bool record_opening(handshake_flood *flood, zeno_error *error)
{
    zeno_transport *client = dial(zeno_socket_port(flood->tap.socket), error);
    if (client == NULL)
        return false;
    bool is_recorded = false;
    for (int turn = 0; turn < 3000 && !is_recorded; turn++) {
        serve(client);
        wiretap_relay(&flood->tap);
        zeno_clock_sleep_until(zeno_clock_now() + ZENO_MILLISECOND);
        is_recorded =
            find_first(&flood->tap, 0, &flood->stun) && find_first(&flood->tap, DTLS_HANDSHAKE, &flood->hello);
    }
    zeno_transport_destroy(client);
    return is_recorded || zeno_fail(error, "a client sent no STUN request and DTLS hello to repeat");
}

bool handshake_flood_open(handshake_flood *flood, uint16_t port, zeno_error *error)
{
    bool is_open = wiretap_open(&flood->tap, port);
    for (uint32_t i = 0; is_open && i < FLOOD_STRANGERS; i++) {
        flood->strangers[i] = zeno_socket_open();
        is_open = zeno_socket_bind(flood->strangers[i], (zeno_udp_address){.host = htonl(FIRST_STRANGER_HOST + i)});
    }
    if (!is_open)
        return zeno_fail(error, "cannot open the flood's sockets: %s", strerror(errno));
    bool is_recorded = record_opening(flood, error);
    flood->began = zeno_clock_now();
    return is_recorded;
}

/* The new one takes a random place, so that each is abandoned after a random time. */
static void begin_handshake(handshake_flood *flood)
{
    zeno_transport **place = &flood->handshakes[zeno_random_below(&flood->random, FLOOD_HANDSHAKES_AT_ONCE)];
    zeno_error ignored;
    zeno_transport_destroy(*place);
    *place = dial(flood->tap.server.port, &ignored);
    flood->handshakes_begun += *place != NULL;
}

void handshake_flood_advance(handshake_flood *flood, double datagram_rate, double handshake_rate)
{
    double seconds = zeno_seconds_of(zeno_clock_now() - flood->began);
    for (int count = 0; count < MOST_SENT_AT_ONCE && (double)flood->turns < seconds * datagram_rate; count++) {
        const zeno_datagram *next = flood->turns % 2 == 0 ? &flood->stun : &flood->hello;
        int stranger = flood->strangers[flood->turns++ / 2 % FLOOD_STRANGERS];
        flood->sent += zeno_socket_send(stranger, flood->tap.server, next->bytes, next->size);
    }
    if ((double)flood->handshakes_begun < seconds * handshake_rate)
        begin_handshake(flood);
    for (size_t i = 0; i < FLOOD_HANDSHAKES_AT_ONCE; i++)
        if (flood->handshakes[i] != NULL)
            serve(flood->handshakes[i]);
}

void handshake_flood_close(handshake_flood *flood)
{
    for (size_t i = 0; i < FLOOD_HANDSHAKES_AT_ONCE; i++)
        zeno_transport_destroy(flood->handshakes[i]);
}
