#include "transport/udp/socket.h"

#include <enet/enet.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/udp.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static struct sockaddr_in native_address(zeno_udp_address address)
{
    return (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
}

static zeno_udp_address address_of(struct sockaddr_in native)
{
    return (zeno_udp_address){.host = native.sin_addr.s_addr, .port = ntohs(native.sin_port)};
}

int zeno_socket_open(void)
{
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    int on = 1;
    if (descriptor >= 0)
        setsockopt(descriptor, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    return descriptor;
}

bool zeno_socket_bind(int socket, zeno_udp_address address)
{
    struct sockaddr_in native = native_address(address);
    return bind(socket, (const struct sockaddr *)&native, sizeof native) == 0;
}

void zeno_socket_prepare(int socket, int buffer_bytes)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
}

void zeno_socket_cut_large_datagrams(int socket)
{
    struct sock_filter cut = BPF_STMT(BPF_RET | BPF_K, sizeof(struct udphdr) + ENET_PROTOCOL_MAXIMUM_MTU);
    struct sock_fprog filter = {.len = 1, .filter = &cut};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}

uint32_t zeno_socket_drops(int socket)
{
    uint32_t figures[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof figures;
    getsockopt(socket, SOL_SOCKET, SO_MEMINFO, figures, &size);
    return figures[SK_MEMINFO_DROPS];
}

static zeno_udp_address own_address(int socket)
{
    struct sockaddr_in native = {0};
    socklen_t size = sizeof native;
    getsockname(socket, (struct sockaddr *)&native, &size);
    return address_of(native);
}

uint16_t zeno_socket_port(int socket)
{
    return own_address(socket).port;
}

bool zeno_socket_send(int socket, zeno_udp_address target, const void *bytes, size_t size)
{
    struct sockaddr_in native = native_address(target);
    return sendto(socket, bytes, size, 0, (const struct sockaddr *)&native, sizeof native) >= 0;
}

static struct mmsghdr message_of(struct sockaddr_in *native, struct iovec *buffer)
{
    return (struct mmsghdr){
        .msg_hdr = {.msg_name = native, .msg_namelen = sizeof *native, .msg_iov = buffer, .msg_iovlen = 1}};
}

size_t zeno_socket_send_batch(int socket, zeno_outgoing_datagram *batch, size_t count)
{
    struct sockaddr_in natives[ZENO_SOCKET_BATCH];
    struct iovec buffers[ZENO_SOCKET_BATCH];
    struct mmsghdr messages[ZENO_SOCKET_BATCH];
    for (size_t index = 0; index < count; index++) {
        natives[index] = native_address(batch[index].target);
        buffers[index] = (struct iovec){.iov_base = batch[index].bytes, .iov_len = batch[index].size};
        messages[index] = message_of(&natives[index], &buffers[index]);
    }
    int sent = sendmmsg(socket, messages, (unsigned)count, 0);
    return sent > 0 ? (size_t)sent : 0;
}

void zeno_socket_wake(int socket)
{
    static const uint8_t nothing[ZENO_SOCKET_WAKE_BYTES];
    zeno_udp_address own = own_address(socket);
    if (own.host == htonl(INADDR_ANY))
        own.host = htonl(INADDR_LOOPBACK);
    zeno_socket_send(socket, own, nothing, sizeof nothing);
}

size_t zeno_socket_receive_batch(int socket, zeno_datagram batch[ZENO_SOCKET_BATCH])
{
    struct sockaddr_in natives[ZENO_SOCKET_BATCH] = {0};
    struct iovec buffers[ZENO_SOCKET_BATCH];
    struct mmsghdr messages[ZENO_SOCKET_BATCH];
    for (size_t index = 0; index < ZENO_SOCKET_BATCH; index++) {
        buffers[index] = (struct iovec){.iov_base = batch[index].bytes, .iov_len = sizeof batch[index].bytes};
        messages[index] = message_of(&natives[index], &buffers[index]);
    }
    int count = recvmmsg(socket, messages, ZENO_SOCKET_BATCH, MSG_TRUNC, NULL);
    for (int index = 0; index < count; index++) {
        batch[index].sender = address_of(natives[index]);
        batch[index].size = messages[index].msg_len;
    }
    return count > 0 ? (size_t)count : 0;
}

static zeno_nanoseconds time_waited(struct msghdr *message)
{
    struct cmsghdr *note = CMSG_FIRSTHDR(message);
    if (!note || note->cmsg_level != SOL_SOCKET || note->cmsg_type != SCM_TIMESTAMPNS)
        return 0;
    struct timespec then;
    struct timespec now;
    memcpy(&then, CMSG_DATA(note), sizeof then);
    clock_gettime(CLOCK_REALTIME, &now);
    zeno_nanoseconds waited = (now.tv_sec - then.tv_sec) * ZENO_SECOND + (now.tv_nsec - then.tv_nsec);
    return waited > 0 ? waited : 0;
}

bool zeno_socket_receive(int socket, zeno_datagram *arrival)
{
    struct sockaddr_in native = {0};
    _Alignas(struct cmsghdr) uint8_t notes[CMSG_SPACE(sizeof(struct timespec))];
    struct iovec buffer = {.iov_base = arrival->bytes, .iov_len = sizeof arrival->bytes};
    struct msghdr message = {.msg_name = &native,
                             .msg_namelen = sizeof native,
                             .msg_iov = &buffer,
                             .msg_iovlen = 1,
                             .msg_control = notes,
                             .msg_controllen = sizeof notes};
    ssize_t size = recvmsg(socket, &message, 0);
    if (size < 0)
        return false;
    arrival->sender = address_of(native);
    arrival->waited = time_waited(&message);
    arrival->size = (size_t)size;
    return true;
}

void zeno_socket_close(int socket)
{
    close(socket);
}
