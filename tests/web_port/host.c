#include "web_port/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

web_host web_host_await(process server)
{
    web_host host = {.server = server};
    const char *link = process_await(&server, "to join in a browser: ");
    cr_assert_eq(sscanf(link, "%*[^#]#server=%31[^&]&fingerprint=%64s", host.address, host.fingerprint), 2, "%s", link);
    host.port = (uint16_t)strtoul(strchr(host.address, ':') + 1, NULL, 10);
    cr_assert_eq(sscanf(process_await(&server, "server key: "), "server key: %64s", host.key), 1);
    return host;
}

struct sockaddr_in loopback(uint32_t last, uint16_t port)
{
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK - 1 + last)}, {0}};
}

int web_host_dial(const web_host *host, int type, uint32_t last)
{
    struct sockaddr_in own = loopback(last, 0);
    struct sockaddr_in target = loopback(1, host->port);
    int dialled = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    setsockopt(dialled, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60}, sizeof(struct timeval));
    cr_assert_eq(bind(dialled, (struct sockaddr *)&own, sizeof own), 0);
    cr_assert_eq(connect(dialled, (struct sockaddr *)&target, sizeof target), 0);
    return dialled;
}
