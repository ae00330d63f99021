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

uint16_t zeno_socket_port(int socket)
{
    struct sockaddr_in native = {0};
    socklen_t size = sizeof native;
    getsockname(socket, (struct sockaddr *)&native, &size);
    return ntohs(native.sin_port);
}

bool zeno_socket_send(int socket, zeno_udp_address target, const void *bytes, size_t size)
{
    struct sockaddr_in native = native_address(target);
    return sendto(socket, bytes, size, 0, (const struct sockaddr *)&native, sizeof native) >= 0;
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
    arrival->sender = (zeno_udp_address){.host = native.sin_addr.s_addr, .port = ntohs(native.sin_port)};
    arrival->waited = time_waited(&message);
    arrival->size = (size_t)size;
    return true;
}

void zeno_socket_close(int socket)
{
    close(socket);
}
