#include "admin/http/client.h"

#include "program/clocks.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_REPLY_BYTES = 16 << 20
};

typedef struct exchange {
    int socket;
    zeno_nanoseconds deadline;
    char address[INET_ADDRSTRLEN];
} exchange;

/* These three leave the cause of a failure in errno. */

static bool await(const exchange *link, short events)
{
    zeno_nanoseconds left = link->deadline - zeno_clock_now();
    struct pollfd watch = {.fd = link->socket, .events = events};
    int ready = left > 0 ? poll(&watch, 1, (int)(left / ZENO_MILLISECOND) + 1) : 0;
    if (ready == 0)
        errno = ETIMEDOUT;
    return ready > 0 || errno == EINTR;
}

static bool send_request(const exchange *link, const zeno_http_call *call)
{
    bool has_token = call->token != NULL && call->token[0] != '\0';
    const char *body = call->body != NULL ? call->body : "";
    char *text = NULL;
    ssize_t left =
        asprintf(&text,
                 "%s %s HTTP/1.0\r\nHost: %s:%u\r\n%s%s%sContent-Type: application/json\r\n"
                 "Content-Length: %zu\r\n\r\n%s",
                 call->method, call->path, link->address, call->port, has_token ? "Authorization: Bearer " : "",
                 has_token ? call->token : "", has_token ? "\r\n" : "", strlen(body), body);
    if (left < 0)
        return false;
    for (const char *rest = text; left > 0 && await(link, POLLOUT);) {
        ssize_t sent = send(link->socket, rest, (size_t)left, MSG_NOSIGNAL);
        if (sent < 0 && errno != EAGAIN)
            break;
        rest += sent > 0 ? sent : 0;
        left -= sent > 0 ? sent : 0;
    }
    free(text);
    return left == 0;
}

static bool receive_all(const exchange *link, FILE *stream)
{
    char bytes[16384];
    for (size_t total = 0; total <= MOST_REPLY_BYTES;) {
        if (!await(link, POLLIN))
            return false;
        ssize_t size = recv(link->socket, bytes, sizeof bytes, 0);
        /* A server that refuses a request without reading all of it resets the connection after its reply. */
        if (size == 0 || (size < 0 && errno == ECONNRESET && total > 0))
            return true;
        if (size < 0 && errno != EAGAIN)
            return false;
        total += size > 0 ? fwrite(bytes, 1, (size_t)size, stream) : 0;
    }
    errno = EMSGSIZE;
    return false;
}

static bool converse(exchange *link, const zeno_http_call *call, FILE *stream, zeno_error *error)
{
    struct sockaddr_in address = {AF_INET, htons(call->port), {call->host}, {0}};
    link->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool is_done = link->socket >= 0 &&
                   (connect(link->socket, (struct sockaddr *)&address, sizeof address) == 0 || errno == EINPROGRESS) &&
                   send_request(link, call) && receive_all(link, stream);
    if (!is_done)
        zeno_fail(error, "%s", strerror(errno));
    if (link->socket >= 0)
        close(link->socket);
    return is_done;
}

/* Leaves only the body in the text. */
static bool take_head(char *text, unsigned *status, zeno_error *error)
{
    static const char example[] = "HTTP/1.x 200";
    const char *gap = strstr(text, "\r\n\r\n");
    if (gap == NULL || strncmp(text, example, strlen("HTTP/1.")) != 0 || (size_t)(gap - text) < strlen(example))
        return zeno_fail(error, "the reply is not HTTP");
    *status = (unsigned)strtoul(text + strlen("HTTP/1.x "), NULL, 10);
    memmove(text, gap + 4, strlen(gap + 4) + 1);
    return true;
}

bool zeno_http_call_make(const zeno_http_call *call, zeno_http_reply *reply, zeno_error *error)
{
    exchange link = {.deadline = zeno_clock_now() + call->timeout};
    inet_ntop(AF_INET, &call->host, link.address, sizeof link.address);
    *reply = (zeno_http_reply){0};
    size_t size = 0;
    FILE *stream = open_memstream(&reply->body, &size);
    if (stream == NULL)
        return zeno_fail(error, "out of memory");
    bool is_done = converse(&link, call, stream, error);
    if (fclose(stream) != 0)
        is_done = zeno_fail(error, "out of memory");
    if (is_done && take_head(reply->body, &reply->status, error))
        return true;
    free(reply->body);
    reply->body = NULL;
    return zeno_fail_at(error, "%s:%u", link.address, call->port);
}
