#include "transport/udp/buffer_warnings.h"

#include <inttypes.h>
#include <sys/socket.h>

#define WARNING_INTERVAL (60 * ZENO_SECOND)

/* Linux reports twice what it granted, to cover its own bookkeeping. */
static int granted_bytes(int socket, int buffer)
{
    int reported = 0;
    socklen_t size = sizeof reported;
    getsockopt(socket, SOL_SOCKET, buffer, &reported, &size);
    return reported / 2;
}

void zeno_warn_of_cut_buffers(const zeno_logger *logger, int socket, int wanted_bytes)
{
    int receiving = granted_bytes(socket, SO_RCVBUF);
    int sending = granted_bytes(socket, SO_SNDBUF);
    if (receiving < wanted_bytes || sending < wanted_bytes)
        zeno_log(
            logger, ZENO_LOG_WARNING,
            "the socket's receive buffer is %d KiB and its send buffer %d KiB, not %d each, so hundreds of players "
            "may lose inputs or snapshots; raise them with sysctl -w net.core.rmem_max=%d net.core.wmem_max=%d",
            receiving / 1024, sending / 1024, wanted_bytes / 1024, wanted_bytes, wanted_bytes);
}

void zeno_warn_of_send_drops(zeno_send_drop_watch *watch, uint64_t drops, zeno_nanoseconds now)
{
    if (drops == watch->drops_told || (watch->drops_told > 0 && now - watch->told_at < WARNING_INTERVAL))
        return;
    zeno_log(&watch->logger, ZENO_LOG_WARNING,
             "the socket's send buffer was full; datagrams lost: %" PRIu64
             "; the link is too slow for this many players, or net.core.wmem_max is too low",
             drops - watch->drops_told);
    watch->drops_told = drops;
    watch->told_at = now;
}
