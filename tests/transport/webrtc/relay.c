#include "transport/webrtc/relay.h"

#include "transport/webrtc/big_endian.h"
#include "transport/webrtc/dtls_record.h"

#include <criterion/criterion.h>

relay the_relay;

zeno_socket relay_open_socket(uint8_t host)
{
    zeno_socket socket = zeno_socket_open();
    cr_assert(zeno_socket_bind(socket, (zeno_udp_address){.host = htonl(0x7F000000U | host)}));
    return socket;
}

void relay_send_to_listener(zeno_socket socket, const void *bytes, size_t size)
{
    zeno_udp_address listener = {htonl(INADDR_LOOPBACK), zeno_udp_port(the.server.transport)};
    cr_assert(zeno_socket_send(socket, listener, bytes, size));
}

static bool read_hello(const zeno_datagram *datagram, zeno_dtls_hello *hello)
{
    zeno_dtls_record records[ZENO_DTLS_MOST_RECORDS];
    return zeno_dtls_split(datagram->bytes, datagram->size, records) == 1 && zeno_dtls_read_hello(records, hello);
}

static void send_in_two(const zeno_datagram *hello)
{
    enum {
        HEADERS = 25,
        FIRST_PART = 70
    };
    for (size_t part = 0; part < 2; part++) {
        size_t offset = part * FIRST_PART;
        size_t size = part == 0 ? FIRST_PART : hello->size - HEADERS - FIRST_PART;
        uint8_t fragment[ZENO_MOST_DATAGRAM_BYTES];
        memcpy(fragment, hello->bytes, HEADERS);
        memcpy(fragment + HEADERS, hello->bytes + HEADERS + offset, size);
        fragment[10] += (uint8_t)(part * 20); /* a record number that the client does not reach */
        zeno_big_endian_write(fragment + 11, 2, 12 + size);
        zeno_big_endian_write(fragment + 19, 3, offset);
        zeno_big_endian_write(fragment + 22, 3, size);
        relay_send_to_listener(the_relay.outer, fragment, HEADERS + size);
    }
}

static void pass_on(void)
{
    zeno_datagram next;
    while (zeno_socket_receive(the_relay.inner, &next)) {
        the_relay.client = next.sender;
        the_relay.bytes_up += next.size;
        if (the_relay.kept_count < RELAY_MOST_KEPT)
            the_relay.kept[the_relay.kept_count++] = next;
        zeno_dtls_hello hello;
        if (the_relay.splits_hellos && read_hello(&next, &hello))
            send_in_two(&next);
        else
            relay_send_to_listener(the_relay.outer, next.bytes, next.size);
    }
    while (zeno_socket_receive(the_relay.outer, &next)) {
        the_relay.bytes_down += next.size;
        if (!the_relay.loses_replies)
            zeno_socket_send(the_relay.inner, the_relay.client, next.bytes, next.size);
    }
}

party *relay_start_client(void)
{
    the_relay.inner = relay_open_socket(1);
    the_relay.outer = relay_open_socket(1);
    the.between = pass_on;
    return rig_start_client_port(zeno_socket_port(the_relay.inner), (zeno_connect_options){0});
}

const zeno_datagram *relay_kept_hello(bool has_cookie)
{
    for (const zeno_datagram *next = the_relay.kept; next < the_relay.kept + the_relay.kept_count; next++) {
        zeno_dtls_hello hello;
        if (read_hello(next, &hello) && (hello.cookie_size > 0) == has_cookie)
            return next;
    }
    cr_assert_fail("the client sent no such hello");
    return NULL;
}
