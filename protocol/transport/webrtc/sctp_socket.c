/* Every socket has the same address and a port of its own, which is swapped for port 5000 on the wire. An address for
 * each would put all sockets in one hash chain, and removing one would wake a thread in usrsctp. */
#include "transport/webrtc/sctp_socket.h"

#include "transport/operations.h"
#include "transport/webrtc/greeting.h"
#include "transport/webrtc/sctp_chunk.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <usrsctp.h>

/* usrsctp shows the address to the peer, in its cookie, so it must not point at anything. */
#define ADDRESS ((void *)1)

/* usrsctp walks all its timers whenever it is told the time. */
#define TIMER_STEP (10 * ZENO_MILLISECOND)

/* usrsctp takes this option, and its header has the values for it, but not its number. */
#ifndef SCTP_PLUGGABLE_CC
#define SCTP_PLUGGABLE_CC 0x1202
#endif

enum {
    BINARY_MESSAGE = 53,
    EMPTY_BINARY_MESSAGE = 57,
    /* These three are above what the channels' limits let a socket hold. */
    SEND_BUFFER_BYTES = 2 * 1024 * 1024,
    WINDOW_PACKETS = 2048,
    MOST_QUEUED_CHUNKS = 8192,
    LISTENER_RECEIVE_BYTES = 128 * 1024,
    /* A browser may sit on an acknowledgement for 200 ms. */
    LEAST_RESEND_WAIT_MS = 250,
    ACKNOWLEDGEMENT_DELAY_MS = 100,
    /* A listener's acknowledgements travel with its snapshots. A browser acknowledges every second packet. */
    LISTENER_PACKETS_PER_ACKNOWLEDGEMENT = 32,
    BROWSER_PACKETS_PER_ACKNOWLEDGEMENT = 2,
};

static struct {
    uint32_t users;
    bool is_running;
    bool knows_time;
    zeno_nanoseconds time;
    uint16_t last_port;
    zeno_sctp_socket *by_port[UINT16_MAX + 1];
} stack;

static int route_output(void *address, void *packet, size_t size, uint8_t service, uint8_t dont_fragment)
{
    (void)address, (void)service, (void)dont_fragment;
    zeno_sctp_socket *sender = stack.by_port[zeno_big_endian_read(packet, 2)];
    if (sender)
        sender->output(sender->owner, packet, size);
    return 0;
}

void zeno_sctp_start(void)
{
    stack.users++;
    if (stack.is_running)
        return;
    stack.is_running = true;
    usrsctp_init_nothreads(0, route_output, NULL);
    usrsctp_enable_crc32c_offload();
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_auto_asconf(0);
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    usrsctp_sysctl_set_sctp_max_burst_default(0);
    usrsctp_sysctl_set_sctp_fr_max_burst_default(0);
    usrsctp_sysctl_set_sctp_max_retran_chunk(0);
    usrsctp_sysctl_set_sctp_initial_cwnd(WINDOW_PACKETS);
    usrsctp_sysctl_set_sctp_max_chunks_on_queue(MOST_QUEUED_CHUNKS);
    usrsctp_register_address(ADDRESS);
}

void zeno_sctp_stop(void)
{
    if (--stack.users > 0)
        return;
    stack.knows_time = false;
    stack.is_running = usrsctp_finish() != 0;
}

void zeno_sctp_set_time(zeno_nanoseconds now)
{
    if (!stack.knows_time)
        stack.time = now;
    stack.knows_time = true;
    if (now - stack.time < TIMER_STEP)
        return;
    int64_t elapsed_ms = (now - stack.time) / ZENO_MILLISECOND;
    stack.time += elapsed_ms * ZENO_MILLISECOND;
    usrsctp_handle_timers(elapsed_ms < UINT16_MAX ? (uint32_t)elapsed_ms : UINT16_MAX);
}

#define SET_OPTION(socket, level, name, value) (usrsctp_setsockopt(socket, level, name, &(value), sizeof(value)) == 0)

/* SCTP never gives up by its own counts, since the transport has its limits in seconds. */
static bool configure(struct socket *socket, bool is_listener)
{
    const uint16_t longest_wait_ms = ZENO_LONGEST_RESEND_WAIT / ZENO_MILLISECOND;
    int on = 1, send_bytes = SEND_BUFFER_BYTES;
    int receive_bytes = is_listener ? LISTENER_RECEIVE_BYTES : SEND_BUFFER_BYTES;
    struct linger abort_on_close = {.l_onoff = 1};
    struct sctp_initmsg opening = {ZENO_CHANNEL_COUNT, ZENO_CHANNEL_COUNT, UINT16_MAX, 2 * LEAST_RESEND_WAIT_MS};
    struct sctp_rtoinfo waits = {
        .srto_initial = LEAST_RESEND_WAIT_MS, .srto_min = LEAST_RESEND_WAIT_MS, .srto_max = longest_wait_ms};
    struct sctp_assocparams patience = {.sasoc_asocmaxrxt = UINT16_MAX};
    struct sctp_sack_info acknowledgements = {.sack_delay = ACKNOWLEDGEMENT_DELAY_MS,
                                              .sack_freq = is_listener ? LISTENER_PACKETS_PER_ACKNOWLEDGEMENT
                                                                       : BROWSER_PACKETS_PER_ACKNOWLEDGEMENT};
    struct sctp_paddrparams path = {.spp_flags = SPP_HB_DISABLE | SPP_PMTUD_DISABLE,
                                    .spp_pathmtu = ZENO_SCTP_MOST_PACKET_BYTES - ZENO_SCTP_HEADER_BYTES,
                                    .spp_pathmaxrxt = UINT16_MAX};
    return usrsctp_set_non_blocking(socket, 1) == 0 && SET_OPTION(socket, SOL_SOCKET, SO_LINGER, abort_on_close) &&
           SET_OPTION(socket, SOL_SOCKET, SO_SNDBUF, send_bytes) &&
           SET_OPTION(socket, SOL_SOCKET, SO_RCVBUF, receive_bytes) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_NODELAY, on) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_RECVRCVINFO, on) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_INITMSG, opening) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_RTOINFO, waits) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_ASSOCINFO, patience) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_DELAYED_SACK, acknowledgements) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, path);
}

static bool take_port(zeno_sctp_socket *self)
{
    for (uint32_t tried = 0; tried <= UINT16_MAX; tried++) {
        uint16_t port = ++stack.last_port;
        if (port != 0 && port != ZENO_SCTP_PORT && !stack.by_port[port]) {
            stack.by_port[port] = self;
            self->port = port;
            return true;
        }
    }
    return false;
}

bool zeno_sctp_open(zeno_sctp_socket *self, bool is_listener)
{
    self->socket = usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, NULL, NULL, 0, NULL);
    if (!self->socket || !configure(self->socket, is_listener) || !take_port(self))
        return false;
    struct sockaddr_conn own = {.sconn_family = AF_CONN, .sconn_port = htons(self->port), .sconn_addr = ADDRESS};
    struct sockaddr_conn other = {.sconn_family = AF_CONN, .sconn_port = htons(ZENO_SCTP_PORT), .sconn_addr = ADDRESS};
    return usrsctp_bind(self->socket, (struct sockaddr *)&own, sizeof own) == 0 &&
           (usrsctp_connect(self->socket, (struct sockaddr *)&other, sizeof other) == 0 || errno == EINPROGRESS);
}

void zeno_sctp_close(zeno_sctp_socket *self)
{
    if (self->socket)
        usrsctp_close(self->socket);
    stack.by_port[self->port] = NULL;
    *self = (zeno_sctp_socket){0};
}

bool zeno_sctp_is_established(const zeno_sctp_socket *self)
{
    return usrsctp_get_events(self->socket) & SCTP_EVENT_WRITE;
}

void zeno_sctp_input(zeno_sctp_socket *self, uint8_t *packet, size_t size)
{
    zeno_big_endian_write(packet, 2, ZENO_SCTP_PORT);
    zeno_big_endian_write(packet + 2, 2, self->port);
    usrsctp_conninput(ADDRESS, packet, size, 0);
}

static zeno_sctp_reading read_any(zeno_sctp_socket *self, zeno_sctp_message *message, uint32_t *protocol)
{
    if (!(usrsctp_get_events(self->socket) & (SCTP_EVENT_READ | SCTP_EVENT_ERROR)))
        return ZENO_SCTP_READ_NOTHING;
    struct sctp_rcvinfo about = {.rcv_sid = ZENO_CHANNEL_COUNT};
    socklen_t about_size = sizeof about, sender_size = 0;
    unsigned about_kind = 0;
    int flags = 0;
    ssize_t size = usrsctp_recvv(self->socket, message->bytes, sizeof message->bytes, NULL, &sender_size, &about,
                                 &about_size, &about_kind, &flags);
    if (size < 0 && errno == EWOULDBLOCK)
        return ZENO_SCTP_READ_NOTHING;
    if (size <= 0 || about.rcv_sid >= ZENO_CHANNEL_COUNT)
        return ZENO_SCTP_READ_FAILED;
    message->channel = (zeno_channel)about.rcv_sid;
    *protocol = ntohl(about.rcv_ppid);
    message->size = *protocol == EMPTY_BINARY_MESSAGE ? 0 : (size_t)size;
    return flags & MSG_EOR ? ZENO_SCTP_READ_MESSAGE : ZENO_SCTP_READ_OVERSIZED;
}

zeno_sctp_reading zeno_sctp_read(zeno_sctp_socket *self, zeno_sctp_message *message)
{
    uint32_t protocol = 0;
    zeno_sctp_reading reading;
    do
        reading = read_any(self, message, &protocol);
    while (reading == ZENO_SCTP_READ_MESSAGE && protocol == ZENO_SCTP_FILLER_PROTOCOL);
    return reading;
}

bool zeno_sctp_send(zeno_sctp_socket *self, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    static const uint16_t flags[ZENO_CHANNEL_COUNT] = {
        [ZENO_CHANNEL_UNRELIABLE] = SCTP_UNORDERED, [ZENO_CHANNEL_RELIABLE] = SCTP_SACK_IMMEDIATELY};
    struct sctp_sendv_spa how = {.sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
                                 .sendv_sndinfo = {.snd_sid = (uint16_t)channel,
                                                   .snd_flags = flags[channel],
                                                   .snd_ppid = htonl(size > 0 ? BINARY_MESSAGE : EMPTY_BINARY_MESSAGE)},
                                 .sendv_prinfo.pr_policy =
                                     channel == ZENO_CHANNEL_UNRELIABLE ? SCTP_PR_SCTP_RTX : SCTP_PR_SCTP_NONE};
    return usrsctp_sendv(self->socket, size > 0 ? bytes : (const uint8_t *)"", size > 0 ? size : 1, NULL, 0, &how,
                         sizeof how, SCTP_SENDV_SPA, 0) > 0;
}

/* Choosing an algorithm, even the same one, sets the window to its first size. */
void zeno_sctp_restore_window(zeno_sctp_socket *self)
{
    struct sctp_assoc_value algorithm = {.assoc_value = SCTP_CC_RFC2581};
    (void)SET_OPTION(self->socket, IPPROTO_SCTP, SCTP_PLUGGABLE_CC, algorithm);
}

void zeno_sctp_finish_packet(uint8_t *packet, size_t size)
{
    zeno_big_endian_write(packet, 2, ZENO_SCTP_PORT);
    zeno_big_endian_write(packet + 2, 2, ZENO_SCTP_PORT);
    memset(packet + 8, 0, 4);
    uint32_t checksum = usrsctp_crc32c(packet, size);
    memcpy(packet + 8, &checksum, sizeof checksum);
}
