/* Connections that carry messages. The match and the client library know only this interface, so they run alike over
 * UDP and over a simulated network on a virtual clock. Time is an argument.
 *
 * A transport either listens, for many peers, or connects to one, which is peer 0. */
#ifndef ZENO_TRANSPORT_TRANSPORT_H
#define ZENO_TRANSPORT_TRANSPORT_H

#include "base/duration.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /* The largest message on any channel. With its headers it makes one datagram of at most 1,280 bytes. */
    ZENO_MOST_MESSAGE_BYTES = 1160,
    /* What the transport adds to one unreliable message that is alone in its datagram, at most. */
    ZENO_MESSAGE_OVERHEAD_BYTES = 22,
    ZENO_MOST_DATAGRAM_BYTES = 1280,
    ZENO_MOST_PEERS = 4095,
    /* A download that keeps this backlog on the bulk channel moves it once per round trip. */
    ZENO_BULK_BACKLOG_BYTES = 224 * 1024,
    ZENO_ADDRESS_TEXT_CAPACITY = 24,
    ZENO_SERVER_KEY_BYTES = 32,
};

typedef uint16_t zeno_peer;

typedef enum zeno_channel {
    ZENO_CHANNEL_UNRELIABLE, /* may be lost or reordered; never duplicated, resent or held up */
    ZENO_CHANNEL_RELIABLE,   /* in order */
    ZENO_CHANNEL_BULK,       /* in order, apart from the reliable channel, for downloads */
    ZENO_CHANNEL_COUNT,
} zeno_channel;

typedef enum zeno_link_end {
    ZENO_LINK_CLOSED,               /* the other side closed it */
    ZENO_LINK_LOST,                 /* it went silent, or its address connected anew */
    ZENO_LINK_UNREACHABLE,          /* nothing answered within 4 s */
    ZENO_LINK_NO_ROOM,              /* the listener has no free peer */
    ZENO_LINK_OTHER_VERSION,        /* the listener speaks another version of the handshake */
    ZENO_LINK_OTHER_KEY,            /* the listener's public key is not the pinned one */
    ZENO_LINK_TOO_MANY_CONNECTIONS, /* this address has all the connections that the listener allows one */
    ZENO_LINK_TOO_MANY_ATTEMPTS,    /* this address has connected too often of late */
} zeno_link_end;

/* Called only from within zeno_transport_poll. A handler may send, close and reconnect. */
typedef struct zeno_transport_handler {
    void *context;
    void (*connected)(void *context, zeno_peer peer);
    void (*received)(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size);
    void (*ended)(void *context, zeno_peer peer, zeno_link_end end);
} zeno_transport_handler;

/* Why a datagram that was read had no effect. */
typedef enum zeno_drop_reason {
    ZENO_DROP_MALFORMED,     /* of no kind or size that Zeno sends */
    ZENO_DROP_UNKNOWN_PEER,  /* for a connection that does not exist, or from another address than its own */
    ZENO_DROP_FORGED,        /* its tag or signature is wrong */
    ZENO_DROP_REPLAYED,      /* seen before, or too old to tell */
    ZENO_DROP_BAD_COOKIE,    /* wrong or expired */
    ZENO_DROP_BUSY,          /* a step of a handshake, or a query, beyond the budget of one poll */
    ZENO_DROP_ADDRESS_LIMIT, /* its address has too many connections or attempts */
    ZENO_DROP_NO_ROOM,
    ZENO_DROP_OVER_RATE, /* its peer sends faster than it may */
    ZENO_DROP_REASON_COUNT,
} zeno_drop_reason;

/* In snake_case, such as "unknown_peer". */
const char *zeno_drop_reason_name(zeno_drop_reason reason);

/* Bytes are UDP payload. */
typedef struct zeno_transport_counters {
    uint64_t datagrams_sent;
    uint64_t datagrams_received;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t kernel_drops; /* datagrams that found a listener's receive buffer full */
    uint64_t send_drops;   /* datagrams that found the send buffer full; they are not counted as sent */
    uint64_t dropped[ZENO_DROP_REASON_COUNT];
} zeno_transport_counters;

typedef struct zeno_transport zeno_transport;

/* Delivers all that has arrived, and runs the transport's timers. Acknowledgements wait for the flush. */
void zeno_transport_poll(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler);

/* Queues a copy until the next flush. Returns false if the peer is not connected or its queue is at its limit. */
bool zeno_transport_send(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size);

void zeno_transport_flush(zeno_transport *transport, zeno_nanoseconds now);

/* When a datagram that the link conditioner holds is next due for a poll; INT64_MAX if none is held. */
zeno_nanoseconds zeno_transport_next_due(const zeno_transport *transport);

/* The bytes, and the messages, given to a reliable channel that the peer has not yet acknowledged. */
size_t zeno_transport_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel);
uint32_t zeno_transport_backlog_messages(const zeno_transport *transport, zeno_peer peer, zeno_channel channel);

/* Ends a connection, after trying for up to 2 s to deliver what was sent reliably. No handler is called for the peer
 * again until its number is given to a new connection. */
void zeno_transport_close(zeno_transport *transport, zeno_peer peer);

/* Whether a closed connection still has something to deliver. */
bool zeno_transport_is_closing(const zeno_transport *transport);

/* For a transport that connects: forgets the connection, telling nobody, and starts a new one to the same server. */
void zeno_transport_reconnect(zeno_transport *transport);

/* Every peer's number is below this. */
uint32_t zeno_transport_peer_capacity(const zeno_transport *transport);

void zeno_transport_address(const zeno_transport *transport, zeno_peer peer, char text[ZENO_ADDRESS_TEXT_CAPACITY]);

/* The peer's IPv4 address, in network byte order. Like its text, it may still be asked in the `ended` handler. */
uint32_t zeno_transport_host(const zeno_transport *transport, zeno_peer peer);

/* A listener's public key, or the one that signed a connection's last handshake. False if there is none. */
bool zeno_transport_server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES]);

zeno_transport_counters zeno_transport_count(const zeno_transport *transport);
void zeno_transport_destroy(zeno_transport *transport);

#endif
