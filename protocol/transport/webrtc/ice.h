/* ICE-lite: a listener answers checks, and follows a browser that turns to another of its addresses.
 *
 * The ICE password is public, so a check proves nothing. It only hints at whose keys may open what comes from a new
 * address. The peer moves there once a fresh record from it has opened and a heartbeat sent to it has come back. */
#ifndef ZENO_TRANSPORT_WEBRTC_ICE_H
#define ZENO_TRANSPORT_WEBRTC_ICE_H

#include "transport/webrtc/listener.h"

void zeno_ice_answer_check(zeno_webrtc_listener *self, zeno_path from, const uint8_t *datagram, size_t size);

/* The hash of the ufrag in the last check from this address; 0 if that is forgotten. */
uint64_t zeno_ice_recent_ufrag(const zeno_webrtc_listener *self, zeno_udp_address address);

/* The peer who may be sending from this address, which is not its own; or NULL. */
zeno_webrtc_peer *zeno_ice_find_moved(zeno_webrtc_listener *self, zeno_udp_address address);

/* Call it for each record of data that has opened. */
void zeno_ice_follow(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path from,
                     const zeno_dtls_record *record);

#endif
