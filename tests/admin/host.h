/* A real server with its admin port open, and plain HTTP to it. */
#ifndef ZENO_TESTS_ADMIN_HOST_H
#define ZENO_TESTS_ADMIN_HOST_H

#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <stdio.h>

#define TOKEN "0123456789-abcdefghij"
#define TOKEN_VARIABLE "ZENO_ADMIN_TOKEN=0123456789-abcdefghij"
#define BEARER "Authorization: Bearer 0123456789-abcdefghij\r\n"

typedef struct host {
    process server;
    char port[8]; /* the admin port */
} host;

/* The texts live until the scratch folder is removed. */
typedef struct reply {
    int status; /* 0 if the connection ended without a reply */
    const char *whole;
    const char *body;
} reply;

host host_await(process server);

/* With SIGKILL, and waits until it has gone. */
void kill_outright(const process *running);

/* Until the descriptor is closed, whoever opens the file waits, as they would for a huge one. */
int hold_file(const char *path);

#define ADMIN_SERVER SERVER, "--admin-port", "0"
#define HOST(...) host_await(START(TOKEN_VARIABLE, ADMIN_SERVER, __VA_ARGS__))
#define PLAIN_HOST() host_await(START(TOKEN_VARIABLE, ADMIN_SERVER))
#define CTL(of) "zeno-server", "ctl", "--admin-port", (of)->port, "--timeout", "60"

int http_connect(const host *running);

/* `line` is such as "GET /", and each of `headers` ends with CRLF. A Host is added unless there is one. */
int http_begin(const host *running, const char *line, const char *headers, const char *body);
reply http_finish(int connection);
reply http(const host *running, const char *line, const char *headers, const char *body);

/* With the token. Fails the test on any other status, and returns the body. */
const char *api(const host *running, int status, const char *line, const char *body);

/* A number in the JSON at a URL, as json_number finds it. */
double api_number(const host *running, const char *url, const char *path);
void await_number(const host *running, const char *url, const char *path, double least, double most);
void await_players(const host *running, const char *state, int count);
void await_ticks(const host *running, int count);

/* A series, such as `zeno_players{state="bot"}`, in Prometheus' text. */
double metric_in(const char *text, const char *series);
double metric(const host *running, const char *series);

#endif
