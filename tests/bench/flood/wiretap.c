#include "bench/flood/wiretap.h"

#include "transport/address.h"

#include <arpa/inet.h>

bool wiretap_open(wiretap *tap, uint16_t server_port)
{
    tap->server = (zeno_udp_address){.host = htonl(INADDR_LOOPBACK), .port = server_port};
    tap->socket = zeno_socket_open();
    return tap->socket >= 0 && zeno_socket_bind(tap->socket, (zeno_udp_address){.host = tap->server.host});
}

static void keep(wiretap *tap, const zeno_datagram *arrival)
{
    size_t place = tap->count;
    if (place >= WIRETAP_KEPT)
        place = WIRETAP_KEPT_FOREVER + place % (WIRETAP_KEPT - WIRETAP_KEPT_FOREVER);
    tap->kept[place] = *arrival;
    tap->count++;
}

void wiretap_relay(wiretap *tap)
{
    zeno_datagram arrival;
    while (zeno_socket_receive(tap->socket, &arrival)) {
        bool is_from_server = zeno_address_equals(arrival.sender, tap->server);
        if (!is_from_server) {
            tap->client = arrival.sender;
            keep(tap, &arrival);
        }
        zeno_socket_send(tap->socket, is_from_server ? tap->client : tap->server, arrival.bytes, arrival.size);
    }
}

const zeno_datagram *wiretap_pick(const wiretap *tap, zeno_random *random)
{
    return &tap->kept[zeno_random_below(random, tap->count < WIRETAP_KEPT ? (uint32_t)tap->count : WIRETAP_KEPT)];
}
