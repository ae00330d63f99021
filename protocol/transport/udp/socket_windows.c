#include "transport/udp/native_address.h"
#include "transport/udp/socket.h"

#include <mswsock.h>

/* MinGW's headers lack it. */
#ifndef SIO_UDP_NETRESET
#define SIO_UDP_NETRESET _WSAIOW(IOC_VENDOR, 15)
#endif

enum {
    MOST_REPORTS_SKIPPED = 256
};

zeno_socket zeno_socket_open(void)
{
    SOCKET opened = socket(AF_INET, SOCK_DGRAM, IPPROTO_UDP);
    u_long on = 1;
    if (opened != INVALID_SOCKET)
        ioctlsocket(opened, (long)FIONBIO, &on);
    return opened;
}

static void turn_off(zeno_socket socket, DWORD report)
{
    BOOL off = FALSE;
    DWORD returned;
    WSAIoctl(socket, report, &off, sizeof off, NULL, 0, &returned, NULL, NULL);
}

/* Left alone, Windows fails one read for each ICMP error that an earlier datagram caused. */
void zeno_socket_prepare(zeno_socket socket, int buffer_bytes)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives this handle as an integer. */
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, (const char *)&buffer_bytes, sizeof buffer_bytes);
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, (const char *)&buffer_bytes, sizeof buffer_bytes);
    turn_off(socket, SIO_UDP_CONNRESET);
    turn_off(socket, SIO_UDP_NETRESET);
}

bool zeno_socket_send(zeno_socket socket, zeno_udp_address target, const void *bytes, size_t size)
{
    struct sockaddr_in native = zeno_address_to_native(target);
    return sendto(socket, bytes, (int)size, 0, (const struct sockaddr *)&native, sizeof native) != SOCKET_ERROR;
}

bool zeno_socket_receive(zeno_socket socket, zeno_datagram *arrival)
{
    for (int skipped = 0; skipped < MOST_REPORTS_SKIPPED; skipped++) {
        struct sockaddr_in native = {0};
        int native_size = sizeof native;
        int size = recvfrom(socket, (char *)arrival->bytes, sizeof arrival->bytes, 0, (struct sockaddr *)&native,
                            &native_size);
        int cause = size == SOCKET_ERROR ? WSAGetLastError() : 0;
        if (cause == WSAECONNRESET || cause == WSAENETRESET)
            continue;
        if (cause != 0 && cause != WSAEMSGSIZE)
            return false;
        arrival->sender = zeno_address_from_native(native);
        arrival->waited = 0;
        arrival->size = cause == WSAEMSGSIZE ? sizeof arrival->bytes : (size_t)size;
        return true;
    }
    return false;
}

void zeno_socket_close(zeno_socket socket)
{
    closesocket(socket);
}
