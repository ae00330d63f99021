/* IPv4 addresses and ranges of them: from what a person typed, and back to text. */
#ifndef ZENO_TRANSPORT_ADDRESS_H
#define ZENO_TRANSPORT_ADDRESS_H

#include "base/error.h"
#include "transport/transport.h"

enum {
    ZENO_DEFAULT_UDP_PORT = 7777,
    ZENO_MOST_ADDRESS_RANGES = 64,
};

typedef struct zeno_udp_address {
    uint32_t host; /* in network byte order */
    uint16_t port;
} zeno_udp_address;

static inline bool zeno_address_equals(zeno_udp_address first, zeno_udp_address second)
{
    return first.host == second.host && first.port == second.port;
}

/* These block while a name is looked up. */
bool zeno_address_of_host(const char *name, uint32_t *host, zeno_error *error);
bool zeno_address_of_server(const char *server, zeno_udp_address *address, zeno_error *error);

void zeno_address_write(zeno_udp_address address, char text[ZENO_ADDRESS_TEXT_CAPACITY]);

/* Both in network byte order. `host` has no bit outside `mask`. */
typedef struct zeno_address_range {
    uint32_t host;
    uint32_t mask;
} zeno_address_range;

typedef struct zeno_address_ranges {
    zeno_address_range ranges[ZENO_MOST_ADDRESS_RANGES];
    size_t count;
} zeno_address_ranges;

/* One address, such as "192.0.2.7", or a CIDR range, such as "192.0.2.0/24". No name is looked up. */
bool zeno_address_range_parse(const char *text, zeno_address_range *range, zeno_error *error);

/* The shortest text that parses to this range. */
void zeno_address_range_write(zeno_address_range range, char text[ZENO_ADDRESS_TEXT_CAPACITY]);

static inline bool zeno_address_range_holds(zeno_address_range range, uint32_t host)
{
    return (host & range.mask) == range.host;
}

/* A list with commas between, and spaces if wished. NULL and "" are empty lists. */
bool zeno_address_ranges_parse(const char *list, zeno_address_ranges *ranges, zeno_error *error);
bool zeno_address_ranges_hold(const zeno_address_ranges *ranges, uint32_t host);

#endif
