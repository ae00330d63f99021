/* One WebRTC connection with its three data channels, which the page's script supplies: client/web/src/channels.ts.
 * An instance of the module has one connection at a time, and the script knows to which server. */
#ifndef ZENO_TRANSPORT_BROWSER_CHANNELS_H
#define ZENO_TRANSPORT_BROWSER_CHANNELS_H

#include "transport/webrtc/greeting.h"

#define ZENO_CHANNELS_IMPORT(name) __attribute__((import_module("channels"), import_name(name)))

typedef enum zeno_channels_state {
    ZENO_CHANNELS_ALIVE, /* opening or open */
    ZENO_CHANNELS_CLOSED,
    ZENO_CHANNELS_FAILED,
    ZENO_CHANNELS_REJECTED, /* the server answered, but not with the certificate of the fingerprint */
} zeno_channels_state;

/* Gives the fingerprint that the browser will insist on. */
ZENO_CHANNELS_IMPORT("open") void zeno_channels_open(uint8_t fingerprint[ZENO_FINGERPRINT_BYTES]);

/* When it lingers, what was sent reliably has a while to arrive. */
ZENO_CHANNELS_IMPORT("close") void zeno_channels_close(bool lingers);

ZENO_CHANNELS_IMPORT("state") zeno_channels_state zeno_channels_get_state(void);

/* The bytes that the browser has been given and has not yet sent. */
ZENO_CHANNELS_IMPORT("buffered") uint32_t zeno_channels_buffered(zeno_channel channel);

ZENO_CHANNELS_IMPORT("send") void zeno_channels_send(zeno_channel channel, const uint8_t *bytes, size_t size);

/* Takes the oldest message and returns its size, or -1 if there is none. One that does not fit is not copied. */
ZENO_CHANNELS_IMPORT("receive") int32_t zeno_channels_receive(zeno_channel *channel, uint8_t *bytes, size_t capacity);

#endif
