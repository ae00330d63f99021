#include "bench/server/floor.h"

#include "bench/child.h"
#include "program/clocks.h"
#include "program/process.h"
#include "transport/udp/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TICK_RATE = 60,
    BATCH = 256,
    FLOORS = 5,
    MOST_CLIENTS = 4096,
    BUFFER_BYTES = 4 * 1024 * 1024,
};

typedef struct floor_run {
    traffic load;
    int server;
    struct sockaddr_in server_address;
    uint32_t socket_count;
    int sockets[MOST_CLIENTS];
    struct sockaddr_in addresses[MOST_CLIENTS];
    uint64_t sent, heard; /* by the clients */
} floor_run;

static uint8_t payloads[BATCH][ZENO_MOST_DATAGRAM_BYTES];

static int open_socket(struct sockaddr_in *address)
{
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (descriptor >= 0 && zeno_socket_bind(descriptor, (zeno_udp_address){.host = address->sin_addr.s_addr}))
        address->sin_port = htons(zeno_socket_port(descriptor));
    return descriptor;
}

static bool open_sockets(floor_run *run, zeno_error *error)
{
    zeno_raise_file_limit();
    run->server = open_socket(&run->server_address);
    zeno_socket_prepare(run->server, BUFFER_BYTES);
    for (; run->server >= 0 && run->socket_count < run->load.clients; run->socket_count++) {
        run->sockets[run->socket_count] = open_socket(&run->addresses[run->socket_count]);
        if (run->sockets[run->socket_count] < 0)
            break;
    }
    return run->socket_count == run->load.clients ||
           zeno_fail(error, "cannot open the floor's sockets: %s", strerror(errno));
}

static void receive_all(const floor_run *run)
{
    static struct mmsghdr messages[BATCH];
    static struct iovec buffers[BATCH];
    static struct sockaddr_in senders[BATCH];
    for (size_t i = 0; messages[BATCH - 1].msg_hdr.msg_iov == NULL; i++) {
        buffers[i] = (struct iovec){payloads[i], sizeof payloads[i]};
        messages[i].msg_hdr = (struct msghdr){&senders[i], sizeof senders[i], &buffers[i], .msg_iovlen = 1};
    }
    while (recvmmsg(run->server, messages, BATCH, 0, NULL) == BATCH)
        continue;
}

static void send_batch(floor_run *run, uint64_t first, uint32_t count)
{
    struct mmsghdr messages[BATCH];
    struct iovec buffer = {payloads[0], run->load.down_bytes};
    for (uint32_t i = 0; i < count; i++)
        messages[i].msg_hdr = (struct msghdr){&run->addresses[(first + i) % run->load.clients],
                                              sizeof(struct sockaddr_in), &buffer, .msg_iovlen = 1};
    sendmmsg(run->server, messages, count, 0);
}

static _Noreturn void serve(floor_run *run)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    pin_to_core(SERVER_CORE);
    zeno_nanoseconds start = zeno_clock_now();
    uint64_t sent = 0;
    for (int64_t tick = 1;; tick++) {
        zeno_clock_sleep_until(start + tick * ZENO_SECOND / TICK_RATE);
        receive_all(run);
        uint64_t due = (uint64_t)((double)tick * run->load.down_rate * run->load.clients / TICK_RATE);
        for (uint32_t count; sent < due; sent += count) {
            count = due - sent < BATCH ? (uint32_t)(due - sent) : BATCH;
            send_batch(run, sent, count);
        }
    }
}

static void drive_clients(floor_run *run, zeno_nanoseconds start, zeno_nanoseconds end)
{
    for (zeno_nanoseconds now = zeno_clock_now(); now < end; now = zeno_clock_now()) {
        uint64_t due = (uint64_t)(zeno_seconds_of(now - start) * run->load.up_rate * run->load.clients);
        for (; run->sent < due; run->sent++) {
            int socket = run->sockets[run->sent % run->load.clients];
            while (recv(socket, payloads[1], sizeof payloads[1], 0) >= 0)
                run->heard++;
            sendto(socket, payloads[0], run->load.up_bytes, 0, (const struct sockaddr *)&run->server_address,
                   sizeof run->server_address);
        }
        zeno_clock_sleep_until(now + ZENO_MILLISECOND);
    }
}

static bool time_floors(floor_run *run, const child *server, double *microseconds, zeno_error *error)
{
    double floors[FLOORS];
    zeno_nanoseconds start = zeno_clock_now();
    drive_clients(run, start, start + ZENO_SECOND / 2);
    for (size_t i = 0; i < FLOORS; i++) {
        cpu_reading before = child_read_cpu(server);
        drive_clients(run, start, before.at + ZENO_SECOND);
        floors[i] = 1e6 * child_core_share_since(server, before) / run->load.clients;
    }
    *microseconds = median_of(floors, FLOORS);
    double due = zeno_seconds_of(zeno_clock_now() - start) * run->load.down_rate * run->load.clients;
    return (double)run->heard >= 0.95 * due ||
           zeno_fail(error, "the floor did not hold its rate; is the machine busy?");
}

bool floor_measure(const traffic *load, double *microseconds, zeno_error *error)
{
    static floor_run run;
    run = (floor_run){.load = *load};
    child server = {0};
    bool measured = open_sockets(&run, error);
    if (measured) {
        server.id = fork();
        if (server.id == 0)
            serve(&run);
        measured = server.id > 0 ? time_floors(&run, &server, microseconds, error)
                                 : zeno_fail(error, "cannot start the floor: %s", strerror(errno));
    }
    child_free(&server);
    close(run.server);
    for (uint32_t i = 0; i < run.socket_count; i++)
        close(run.sockets[i]);
    return measured;
}
