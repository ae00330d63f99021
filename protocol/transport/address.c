#include "transport/address.h"

#include <arpa/inet.h>
#include <netdb.h>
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

    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0)
        return zeno_fail(error, "cannot find the host \"%s\": %s; check the name, or give an IPv4 address", name,
                         gai_strerror(status));
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *host = first.sin_addr.s_addr;
    return true;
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
    uint32_t host = ntohl(address.host);
    snprintf(text, ZENO_ADDRESS_TEXT_CAPACITY, "%u.%u.%u.%u:%u", host >> 24, (host >> 16) & 255, (host >> 8) & 255,
             host & 255, (unsigned)address.port);
}
