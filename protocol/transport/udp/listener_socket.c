#include "transport/udp/listener_socket.h"

#include "transport/udp/native_address.h"

#include <enet/enet.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/sock_diag.h>
#include <netinet/udp.h>
#include <string.h>

static const char *advice_for(int cause)
{
    switch (cause) {
    case EADDRINUSE:
        return "; stop the program that has the port, or choose another port";
    case EACCES:
        return "; choose a port from 1024 up";
    case EADDRNOTAVAIL:
        return "; give an address of this machine, or 0.0.0.0 for all of them";
    default:
        return "";
    }
}

bool zeno_socket_listen(zeno_socket socket, zeno_udp_address address, zeno_error *error)
{
    if (zeno_socket_bind(socket, address))
        return true;
    int cause = errno;
    char text[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_write(address, text);
    zeno_fail(error, "cannot listen on UDP %s: %s%s", text, strerror(cause), advice_for(cause));
    errno = cause;
    return false;
}

void zeno_socket_cut_large_datagrams(zeno_socket socket)
{
    struct sock_filter cut = BPF_STMT(BPF_RET | BPF_K, sizeof(struct udphdr) + ENET_PROTOCOL_MAXIMUM_MTU);
    struct sock_fprog filter = {.len = 1, .filter = &cut};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}

uint32_t zeno_socket_drops(zeno_socket socket)
{
    uint32_t figures[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof figures;
    getsockopt(socket, SOL_SOCKET, SO_MEMINFO, figures, &size);
    return figures[SK_MEMINFO_DROPS];
}

static struct mmsghdr message_of(struct sockaddr_in *native, struct iovec *buffer)
{
    return (struct mmsghdr){
        .msg_hdr = {.msg_name = native, .msg_namelen = sizeof *native, .msg_iov = buffer, .msg_iovlen = 1}};
}

size_t zeno_socket_send_batch(zeno_socket socket, zeno_outgoing_datagram *batch, size_t count)
{
    struct sockaddr_in natives[ZENO_SOCKET_BATCH];
    struct iovec buffers[ZENO_SOCKET_BATCH];
    struct mmsghdr messages[ZENO_SOCKET_BATCH];
    for (size_t index = 0; index < count; index++) {
        natives[index] = zeno_address_to_native(batch[index].target);
        buffers[index] = (struct iovec){.iov_base = batch[index].bytes, .iov_len = batch[index].size};
        messages[index] = message_of(&natives[index], &buffers[index]);
    }
    int sent = sendmmsg(socket, messages, (unsigned)count, 0);
    return sent > 0 ? (size_t)sent : 0;
}

void zeno_socket_wake(zeno_socket socket)
{
    static const uint8_t nothing[ZENO_SOCKET_WAKE_BYTES];
    zeno_udp_address own = zeno_socket_address(socket);
    if (own.host == htonl(INADDR_ANY))
        own.host = htonl(INADDR_LOOPBACK);
    zeno_socket_send(socket, own, nothing, sizeof nothing);
}

size_t zeno_socket_receive_batch(zeno_socket socket, zeno_datagram batch[ZENO_SOCKET_BATCH])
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
        batch[index].sender = zeno_address_from_native(natives[index]);
        batch[index].size = messages[index].msg_len;
    }
    return count > 0 ? (size_t)count : 0;
}
