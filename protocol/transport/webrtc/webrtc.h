/* The transport for browsers: data channels over ICE-lite, DTLS and SCTP, on one UDP port. IPv4 only.
 * usrsctp has one state and one clock for the whole process, so all of these transports stay on one thread, and are
 * given the same time. */
#ifndef ZENO_TRANSPORT_WEBRTC_WEBRTC_H
#define ZENO_TRANSPORT_WEBRTC_WEBRTC_H

#include "transport/udp/udp.h"
#include "transport/webrtc/greeting.h"

/* As zeno_udp_listen, but `secret_key` is needed, and `queries` is not used. zeno_udp_port gives its port. Put it after
 * the UDP transport in a multiplexer, and the capacity and the limits for one address count both. */
zeno_transport *zeno_webrtc_listen(const zeno_udp_listen_options *options, zeno_error *error);

/* Of the certificate of any listener with this key. Returns false if memory ran out. */
bool zeno_webrtc_fingerprint(const uint8_t secret_key[ZENO_SERVER_KEY_BYTES],
                             uint8_t fingerprint[ZENO_FINGERPRINT_BYTES]);

/* Connects as a browser does, for bots and tests. `options->server` has the web port. A NULL `fingerprint` takes any
 * certificate that the greeting signs. `declines_aes` is not used. */
zeno_transport *zeno_webrtc_connect(const zeno_connect_options *options, const uint8_t *fingerprint, zeno_error *error);

/* As zeno_transport_set_conditions. */
void zeno_webrtc_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions);

#endif
