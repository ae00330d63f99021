/* What a listener does with each datagram. It keeps nothing for an address that has not returned a cookie, never
 * answers one with more than it sent, and has a budget in each poll for all that strangers can ask. */
#ifndef ZENO_TRANSPORT_WEBRTC_ARRIVALS_H
#define ZENO_TRANSPORT_WEBRTC_ARRIVALS_H

#include "transport/webrtc/listener.h"

void zeno_webrtc_create_budgets(zeno_webrtc_listener *self);
void zeno_webrtc_renew_budgets(zeno_webrtc_listener *self);

void zeno_webrtc_take_datagram(zeno_webrtc_listener *self, zeno_path from, const uint8_t *datagram, size_t size);

#endif
