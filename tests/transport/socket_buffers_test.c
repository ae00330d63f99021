#include "transport/rig.h"

#include "transport/udp/buffer_warnings.h"
#include "transport/udp/endpoint.h"
#include "transport/udp/socket.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

TestSuite(socket_buffers, .fini = rig_clear);

static char last_warning[512];
static int warnings;

static void note_warning(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    warnings += level == ZENO_LOG_WARNING;
    snprintf(last_warning, sizeof last_warning, "%s", line);
}

static const zeno_logger LOGGER = {.write = note_warning};

/* A send on loopback never waits, so for this flush the listener has a local socket whose buffer is full. */
static void flush_into_a_full_buffer(void)
{
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends), 0);
    while (write(ends[0], "full", 4) > 0) {
    }
    int socket = ((zeno_endpoint *)the.server.transport)->host->socket;
    int kept = dup(socket);
    dup2(ends[0], socket);
    zeno_transport_flush(the.server.transport, the.now);
    dup2(kept, socket);
    close(kept);
    close(ends[0]);
    close(ends[1]);
}

static void lose_one_for_each_of_two_peers(void)
{
    cr_assert(rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 100));
    cr_assert(rig_send(&the.server, 1, ZENO_CHANNEL_RELIABLE, 100));
    flush_into_a_full_buffer();
}

Test(socket_buffers, what_finds_the_send_buffer_full_is_counted_and_warned_of_once_a_minute)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 2, .logger = LOGGER});
    rig_join((zeno_link_conditions){0});
    rig_join((zeno_link_conditions){0});
    rig_run(500);
    warnings = 0;
    zeno_transport_counters before = zeno_transport_count(the.server.transport);
    lose_one_for_each_of_two_peers();
    zeno_transport_counters after = zeno_transport_count(the.server.transport);
    cr_assert(before.send_drops == 0 && after.send_drops == 2);
    cr_assert(after.datagrams_sent == before.datagrams_sent && after.bytes_sent == before.bytes_sent);

    rig_run(2000);
    cr_assert_not_null(strstr(last_warning, "send buffer was full; datagrams lost: 2;"), "%s", last_warning);
    cr_assert_eq(the.clients[1].received[ZENO_CHANNEL_RELIABLE], 1);
    lose_one_for_each_of_two_peers();
    rig_run(57000);
    cr_assert_eq(warnings, 1);
    rig_run(2000);
    cr_assert_eq(warnings, 2);
}

Test(socket_buffers, a_cut_to_either_buffer_is_warned_of)
{
    static const int buffers[] = {SO_SNDBUF, SO_RCVBUF};
    static const char *const wanted[] = {"send buffer 16 KiB, not 64", "receive buffer is 16 KiB"};
    for (int index = 0; index < 2; index++) {
        int socket = zeno_socket_open();
        zeno_socket_prepare(socket, 65536);
        zeno_warn_of_cut_buffers(&LOGGER, socket, 65536);
        cr_assert_eq(warnings, index);
        setsockopt(socket, SOL_SOCKET, buffers[index], &(int){16384}, sizeof(int));
        zeno_warn_of_cut_buffers(&LOGGER, socket, 65536);
        cr_assert(strstr(last_warning, wanted[index]) && strstr(last_warning, "wmem_max=65536"), "%s", last_warning);
        zeno_socket_close(socket);
    }
}

/* The last few are read in a batch, and the others by ENet. */
Test(socket_buffers, a_datagram_too_large_for_enet_counts_as_a_read_like_any_other)
{
    static const uint8_t large[5000];
    rig_listen(RIG_UDP, 1);
    zeno_udp_address server = {htonl(INADDR_LOOPBACK), zeno_udp_port(the.server.transport)};
    int socket = zeno_socket_open();
    for (int index = 0; index < 40; index++)
        cr_assert(zeno_socket_send(socket, server, large, sizeof large));
    rig_run(RIG_STEP_MS);
    zeno_transport_counters counters = zeno_transport_count(the.server.transport);
    cr_assert_eq(((zeno_endpoint *)the.server.transport)->datagrams_read, 40);
    cr_assert(counters.dropped[ZENO_DROP_MALFORMED] == 40 && counters.bytes_received == 40 * UINT64_C(4096));
}
