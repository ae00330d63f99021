#include "admin/relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_RELAYS = 8
};

typedef struct relay {
    int front, back;
    char address[32];
} relay;

static int open_socket(const char *host)
{
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {inet_addr(host)}};
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(opened, (struct sockaddr *)&own, sizeof own), 0);
    return opened;
}

static void *pass_datagrams(void *context)
{
    const relay *link = context;
    struct pollfd sockets[] = {{link->front, POLLIN, 0}, {link->back, POLLIN, 0}};
    struct sockaddr_in client = {0};
    socklen_t client_size = sizeof client;
    while (poll(sockets, 2, -1) != 0) {
        char bytes[2048];
        ssize_t size =
            recvfrom(link->front, bytes, sizeof bytes, MSG_DONTWAIT, (struct sockaddr *)&client, &client_size);
        if (size > 0)
            send(link->back, bytes, (size_t)size, 0);
        size = recv(link->back, bytes, sizeof bytes, MSG_DONTWAIT);
        if (size > 0)
            sendto(link->front, bytes, (size_t)size, 0, (struct sockaddr *)&client, client_size);
    }
    return NULL;
}

const char *relay_from(const char *source, const process *server)
{
    static relay relays[MOST_RELAYS];
    static size_t count;
    cr_assert_lt(count, MOST_RELAYS);
    relay *link = &relays[count++];
    link->front = open_socket("127.0.0.1");
    link->back = open_socket(source);

    uint16_t port = (uint16_t)strtoul(strchr(server->address, ':') + 1, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    cr_assert_eq(connect(link->back, (struct sockaddr *)&address, sizeof address), 0);
    cr_assert_eq(getsockname(link->front, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    snprintf(link->address, sizeof link->address, "127.0.0.1:%u", ntohs(address.sin_port));
    pthread_t thread;
    cr_assert(pthread_create(&thread, NULL, pass_datagrams, link) == 0 && pthread_detach(thread) == 0);
    return link->address;
}
