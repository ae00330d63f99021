#include "transport/udp/native_address.h"
#include "transport/udp/socket.h"

#include <fcntl.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

zeno_socket zeno_socket_open(void)
{
    int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    if (descriptor < 0)
        return ZENO_NO_SOCKET;
    int on = 1;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    setsockopt(descriptor, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
    return descriptor;
}

void zeno_socket_prepare(zeno_socket socket, int buffer_bytes)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
}

bool zeno_socket_send(zeno_socket socket, zeno_udp_address target, const void *bytes, size_t size)
{
    struct sockaddr_in native = zeno_address_to_native(target);
    return sendto(socket, bytes, size, 0, (const struct sockaddr *)&native, sizeof native) >= 0;
}

static zeno_nanoseconds time_waited(struct msghdr *message)
{
    struct cmsghdr *note = CMSG_FIRSTHDR(message);
    if (!note || note->cmsg_level != SOL_SOCKET || note->cmsg_type != SCM_TIMESTAMP)
        return 0;
    struct timeval then;
    struct timespec now;
    memcpy(&then, CMSG_DATA(note), sizeof then);
    clock_gettime(CLOCK_REALTIME, &now);
    zeno_nanoseconds waited = (now.tv_sec - then.tv_sec) * ZENO_SECOND + (now.tv_nsec - then.tv_usec * 1000);
    return waited > 0 ? waited : 0;
}

bool zeno_socket_receive(zeno_socket socket, zeno_datagram *arrival)
{
    struct sockaddr_in native = {0};
    _Alignas(struct cmsghdr) uint8_t notes[CMSG_SPACE(sizeof(struct timeval))];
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
    arrival->sender = zeno_address_from_native(native);
    arrival->waited = time_waited(&message);
    arrival->size = (size_t)size;
    return true;
}

void zeno_socket_close(zeno_socket socket)
{
    close(socket);
}
