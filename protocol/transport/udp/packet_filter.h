/* Checks, and rewrites, the datagram that the host has just read before ENet parses it. Even a peer that holds the keys
 * gets only the commands that Zeno itself sends, so it cannot set the throttle, the bandwidth or the MTU, or make ENet
 * gather fragments. */
#ifndef ZENO_TRANSPORT_UDP_PACKET_FILTER_H
#define ZENO_TRANSPORT_UDP_PACKET_FILTER_H

#include "transport/udp/endpoint.h"

uint16_t zeno_filter_addressee(const ENetHost *host);

/* Decrypts the datagram and lays it out as ENet expects. The next two need that done. */
bool zeno_filter_open(zeno_endpoint *endpoint, zeno_sealing *sealing);
ENetProtocolConnect *zeno_filter_connect(ENetHost *host);

/* Delivers the unreliable messages, or holds them if anything is left for ENet. Returns whether anything is. */
bool zeno_filter_commands(zeno_endpoint *endpoint, zeno_peer peer);

#endif
