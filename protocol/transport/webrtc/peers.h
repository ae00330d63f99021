/* A listener's peers: finding them, and their way from a returned cookie to the end of the connection. */
#ifndef ZENO_TRANSPORT_WEBRTC_PEERS_H
#define ZENO_TRANSPORT_WEBRTC_PEERS_H

#include "transport/webrtc/listener.h"

/* Keyed, so that nobody can choose what collides. */
uint64_t zeno_webrtc_hash(const zeno_webrtc_listener *self, const void *bytes, size_t size);
size_t zeno_webrtc_bucket(const zeno_webrtc_listener *self, zeno_udp_address address);

zeno_webrtc_peer *zeno_webrtc_peers_find(const zeno_webrtc_listener *self, zeno_path path);
void zeno_webrtc_peer_move(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path path);

/* It takes the place of the oldest pending peer if need be. Returns NULL if memory ran out. */
zeno_webrtc_peer *zeno_webrtc_peers_add(zeno_webrtc_listener *self, zeno_path path);

/* After data from the peer: greets it, announces it and delivers its messages, as far as each is due. */
void zeno_webrtc_peer_advance(zeno_webrtc_listener *self, zeno_webrtc_peer *peer);

/* Frees the peer if its link has ended, its time is up, or it is closing and has nothing left to deliver. */
void zeno_webrtc_peer_settle(zeno_webrtc_listener *self, zeno_webrtc_peer *peer);

/* Frees the peer, and tells the handler, which may be NULL, if it knew of it. */
void zeno_webrtc_peer_end(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_link_end end,
                          const zeno_transport_handler *handler);

/* These two are operations of the listener. */
void zeno_webrtc_peers_count(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now,
                             zeno_peer_counts *counts);
bool zeno_webrtc_peers_evict_silent(zeno_transport *transport, zeno_nanoseconds now,
                                    const zeno_transport_handler *handler);

#endif
