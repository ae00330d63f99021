#include "admin/http/port.h"

#include "admin/http/listening_socket.h"
#include "program/clocks.h"

#include <stdlib.h>
#include <string.h>

#define TURN ZENO_MILLISECOND

enum {
    REST_FACTOR = 4,
    MOST_JOBS = 2, /* of libuv's four threads */
    IDLE_SECONDS = 30,
};

struct zeno_http_port {
    zeno_http_options options;
    struct MHD_Daemon *daemon;
    uint16_t number;
    zeno_http_connections connections;
    uv_poll_t sockets;
    uv_timer_t timer;
    bool is_resting;
    bool has_work; /* that no socket will announce */
    bool is_closing;
    uint32_t jobs;
    zeno_request *waiting; /* complete and suspended, oldest first */
};

static void take_turn(zeno_http_port *port);

static void on_sockets(uv_poll_t *watch, int status, int events)
{
    (void)status;
    (void)events;
    take_turn(watch->data);
}

static void on_timer(uv_timer_t *timer)
{
    zeno_http_port *port = timer->data;
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    bool has_deadline = MHD_get_timeout(port->daemon, &milliseconds) == MHD_YES;
    if (!port->is_resting || port->has_work || (has_deadline && milliseconds == 0)) {
        take_turn(port);
        return;
    }
    port->is_resting = false;
    uv_poll_start(&port->sockets, UV_READABLE, on_sockets);
    if (has_deadline)
        uv_timer_start(&port->timer, on_timer, milliseconds, 0);
}

void zeno_http_complete(zeno_request *request)
{
    zeno_http_port *port = request->port;
    request->is_answered = true;
    request->is_last = zeno_http_connections_are_full(&port->connections);
    zeno_http_connections_freshen(&port->connections, request->connection);
    MHD_resume_connection(request->connection);
    port->has_work = true;
    if (!port->is_resting && !uv_is_closing((uv_handle_t *)&port->timer))
        uv_timer_start(&port->timer, on_timer, 0, 0);
}

static void do_work(void *context)
{
    zeno_request *request = context;
    request->work(request);
}

static void finish_work(void *context)
{
    zeno_request *request = context;
    request->port->jobs--;
    if (request->finish != NULL)
        request->finish(request);
    zeno_http_complete(request);
}

static void serve(zeno_http_port *port, zeno_request *request)
{
    request->handler(request);
    if (request->work != NULL) {
        port->jobs++;
        request->job = (zeno_job){.work = do_work, .finish = finish_work, .context = request};
        zeno_job_start(&request->job, port->options.events);
    } else if (!request->is_held) {
        zeno_http_complete(request);
    }
}

static zeno_request *take_servable(zeno_http_port *port)
{
    zeno_request **link = &port->waiting;
    while (*link != NULL && (*link)->is_slow && port->jobs == MOST_JOBS)
        link = &(*link)->next;
    zeno_request *request = *link;
    if (request != NULL)
        *link = request->next;
    return request;
}

static void take_turn(zeno_http_port *port)
{
    zeno_nanoseconds began = zeno_clock_thread_cpu();
    uv_poll_stop(&port->sockets);
    port->is_resting = true;
    /* A full port does not watch for new connections, until a turn after one has closed. */
    port->has_work = zeno_http_connections_are_full(&port->connections);
    MHD_run(port->daemon);
    if (zeno_http_connections_are_full(&port->connections)) {
        zeno_http_connections_close_stale(&port->connections);
        port->has_work = true;
    }
    for (zeno_request *request = take_servable(port); request != NULL;) {
        serve(port, request);
        port->has_work = true;
        request = zeno_clock_thread_cpu() - began < TURN ? take_servable(port) : NULL;
    }
    zeno_nanoseconds rest = (zeno_clock_thread_cpu() - began) * REST_FACTOR;
    uv_update_time(port->options.events);
    uv_timer_start(&port->timer, on_timer, (uint64_t)(rest / ZENO_MILLISECOND) + 1, 0);
}

static void refuse_large_body(zeno_request *request)
{
    zeno_request_refuse(request, 413, "the body is too large; the most is %d bytes", ZENO_HTTP_MOST_BODY_BYTES);
}

static enum MHD_Result receive_headers(zeno_http_port *port, zeno_request *request)
{
    request->port = port;
    port->options.route(port->options.context, request);
    const char *length = zeno_request_header(request, "Content-Length");
    if (request->status == MHD_HTTP_OK && length != NULL && strtoull(length, NULL, 10) > ZENO_HTTP_MOST_BODY_BYTES)
        refuse_large_body(request);
    return request->status == MHD_HTTP_OK ? MHD_YES : zeno_request_send_reply(request);
}

/* No reply can be sent in the middle of a body, so one that comes in chunks and grows too large is cut off. */
static enum MHD_Result receive_body(zeno_request *request, const char *bytes, size_t *size)
{
    zeno_file *body = &request->body;
    char *grown = body->size + *size <= ZENO_HTTP_MOST_BODY_BYTES ? realloc(body->bytes, body->size + *size + 1) : NULL;
    if (grown == NULL)
        return MHD_NO;
    memcpy(grown + body->size, bytes, *size);
    *body = (zeno_file){grown, body->size + *size};
    grown[body->size] = '\0';
    *size = 0;
    return MHD_YES;
}

static enum MHD_Result join_queue(zeno_http_port *port, zeno_request *request)
{
    if (port->is_closing)
        return MHD_NO;
    zeno_request **link = &port->waiting;
    while (*link != NULL)
        link = &(*link)->next;
    *link = request;
    MHD_suspend_connection(request->connection);
    return MHD_YES;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *size, void **slot)
{
    (void)version;
    zeno_request *request = *slot;
    if (request == NULL) {
        *slot = request = zeno_request_create(connection, method, path);
        return request != NULL ? receive_headers(context, request) : MHD_NO;
    }
    if (request->reply.stream == NULL)
        return MHD_NO;
    if (*size > 0)
        return receive_body(request, bytes, size);
    return request->is_answered ? zeno_request_send_reply(request) : join_queue(context, request);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **slot,
                         enum MHD_RequestTerminationCode code)
{
    (void)context;
    (void)connection;
    (void)code;
    zeno_request_destroy(*slot);
    *slot = NULL;
}

static bool start_daemon(zeno_http_port *port, zeno_error *error)
{
    port->number = port->options.port;
    int listener = zeno_http_listen(port->options.host, &port->number, error);
    if (listener < 0)
        return false;
    port->daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, port,
                                    MHD_OPTION_LISTEN_SOCKET, listener, //
                                    MHD_OPTION_CONNECTION_LIMIT, (unsigned)ZENO_HTTP_MOST_CONNECTIONS,
                                    MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, //
                                    MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,       //
                                    MHD_OPTION_NOTIFY_CONNECTION, zeno_http_connections_notify, &port->connections,
                                    MHD_OPTION_END);
    if (port->daemon == NULL)
        return zeno_fail(error, "libmicrohttpd did not start");
    int descriptor = MHD_get_daemon_info(port->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    int status = uv_poll_init(port->options.events, &port->sockets, descriptor);
    return status == 0 || zeno_fail(error, "%s", uv_strerror(status));
}

zeno_http_port *zeno_http_open(const zeno_http_options *options, zeno_error *error)
{
    zeno_http_port *port = calloc(1, sizeof *port);
    if (port == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    port->options = *options;
    if (!start_daemon(port, error)) {
        zeno_http_close(port);
        return NULL;
    }
    uv_timer_init(options->events, &port->timer);
    port->sockets.data = port;
    port->timer.data = port;
    uv_poll_start(&port->sockets, UV_READABLE, on_sockets);
    return port;
}

void zeno_http_close(zeno_http_port *port)
{
    if (port == NULL)
        return;
    port->is_closing = true;
    for (zeno_request *request = port->waiting; request != NULL; request = request->next) {
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
        zeno_http_complete(request);
    }
    if (port->daemon != NULL) {
        MHD_run(port->daemon);
        MHD_stop_daemon(port->daemon);
    }
    free(port);
}

uint16_t zeno_http_number(const zeno_http_port *port)
{
    return port->number;
}
