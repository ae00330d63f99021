/* A real server with its web port open, on loopback. */
#ifndef ZENO_TESTS_WEB_PORT_HOST_H
#define ZENO_TESTS_WEB_PORT_HOST_H

#include "end_to_end/process.h"

#include <netinet/in.h>

/* All but `server` are read from its log. */
typedef struct web_host {
    process server;
    char address[32];
    uint16_t port;
    char fingerprint[65];
    char key[65];
} web_host;

web_host web_host_await(process server);

#define WEB_HOST(...) web_host_await(LISTENING(__VA_ARGS__, "--web-port", "0"))
#define WEB_BOTS(address) BOTS(address), "--web"

/* 127.0.0.`last`. */
struct sockaddr_in loopback(uint32_t last, uint16_t port);

/* A socket that is connected from 127.0.0.`last` to the web port. Reads give up after a minute. */
int web_host_dial(const web_host *host, int type, uint32_t last);

#endif
