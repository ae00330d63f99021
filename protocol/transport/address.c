#include "transport/address.h"

#include "transport/internet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAME_BYTES = 253
};

bool zeno_address_of_host(const char *name, uint32_t *host, zeno_error *error)
{
    if (strchr(name, ':'))
        return zeno_fail(error, "\"%s\" is not an IPv4 address or a host name; IPv6 is not supported", name);

    zeno_error cause;
    return zeno_internet_look_up(name, host, &cause) ||
           zeno_fail(error, "cannot find the host \"%s\": %s; check the name, or give an IPv4 address", name,
                     cause.message);
}

static bool parse_port(const char *text, uint16_t *port)
{
    unsigned long number = strtoul(text, NULL, 10);
    *port = (uint16_t)number;
    return text[strspn(text, "0123456789")] == '\0' && number >= 1 && number <= UINT16_MAX;
}

bool zeno_address_of_server(const char *server, zeno_udp_address *address, zeno_error *error)
{
    size_t length = strcspn(server, ":");
    const char *port = server[length] == ':' ? server + length + 1 : NULL;
    if (port && strchr(port, ':'))
        return zeno_fail(error, "the server \"%s\" must be HOST or HOST:PORT; IPv6 is not supported", server);
    if (length == 0 || length > MOST_NAME_BYTES)
        return zeno_fail(error, "the server \"%.80s\" must be HOST or HOST:PORT, such as 127.0.0.1:7777", server);
    address->port = ZENO_DEFAULT_UDP_PORT;
    if (port && !parse_port(port, &address->port))
        return zeno_fail(error, "the port in \"%s\" must be a number from 1 to 65535", server);

    char name[MOST_NAME_BYTES + 1] = {0};
    memcpy(name, server, length);
    if (!zeno_address_of_host(name, &address->host, error))
        return false;
    /* What is sent to 0.0.0.0 is answered from loopback, and replies are matched by their address. */
    if (address->host == htonl(INADDR_ANY))
        address->host = htonl(INADDR_LOOPBACK);
    return true;
}

void zeno_address_write(zeno_udp_address address, char text[ZENO_ADDRESS_TEXT_CAPACITY])
{
    char dotted[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &address.host, dotted, sizeof dotted);
    snprintf(text, ZENO_ADDRESS_TEXT_CAPACITY, "%s:%u", dotted, (unsigned)address.port);
}

static bool parse_prefix_length(const char *text, unsigned long *length)
{
    size_t digits = strspn(text, "0123456789");
    *length = strtoul(text, NULL, 10);
    return digits >= 1 && digits <= 2 && text[digits] == '\0' && *length <= 32;
}

bool zeno_address_range_parse(const char *text, zeno_address_range *range, zeno_error *error)
{
    if (strchr(text, ':'))
        return zeno_fail(error, "\"%.60s\" must be an IPv4 address or range without a port; IPv6 is not supported",
                         text);

    char dotted[INET_ADDRSTRLEN] = {0};
    size_t length = strcspn(text, "/");
    if (length < sizeof dotted)
        memcpy(dotted, text, length);
    struct in_addr host;
    if (inet_pton(AF_INET, dotted, &host) != 1)
        return zeno_fail(error, "\"%.60s\" must be an IPv4 address or range, such as 192.0.2.7 or 192.0.2.0/24", text);

    unsigned long bits = 32;
    if (text[length] == '/' && !parse_prefix_length(text + length + 1, &bits))
        return zeno_fail(error, "the number after the slash in \"%.60s\" must be from 0 to 32", text);
    range->mask = htonl((uint32_t)(UINT64_MAX << (32 - bits)));
    range->host = host.s_addr & range->mask;
    return true;
}

void zeno_address_range_write(zeno_address_range range, char text[ZENO_ADDRESS_TEXT_CAPACITY])
{
    char dotted[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &range.host, dotted, sizeof dotted);
    if (range.mask == UINT32_MAX)
        snprintf(text, ZENO_ADDRESS_TEXT_CAPACITY, "%s", dotted);
    else
        snprintf(text, ZENO_ADDRESS_TEXT_CAPACITY, "%s/%d", dotted, __builtin_popcount(range.mask));
}

bool zeno_address_ranges_parse(const char *list, zeno_address_ranges *ranges, zeno_error *error)
{
    static const char separators[] = ", \t\r\n";
    ranges->count = 0;
    for (const char *next = list ? list + strspn(list, separators) : ""; *next; next += strspn(next, separators)) {
        if (ranges->count == ZENO_MOST_ADDRESS_RANGES)
            return zeno_fail(error, "the list has more than %d addresses; join some into ranges, such as 192.0.2.0/24",
                             ZENO_MOST_ADDRESS_RANGES);
        char item[64] = {0};
        size_t length = strcspn(next, separators);
        memcpy(item, next, length < sizeof item ? length : sizeof item - 1);
        if (!zeno_address_range_parse(item, &ranges->ranges[ranges->count], error))
            return false;
        ranges->count++;
        next += length;
    }
    return true;
}

bool zeno_address_ranges_hold(const zeno_address_ranges *ranges, uint32_t host)
{
    for (size_t index = 0; index < ranges->count; index++)
        if (zeno_address_range_holds(ranges->ranges[index], host))
            return true;
    return false;
}
