zeno_library(zeno_transport
  address.c bind_list.c link_model.c multiplexer.c transport.c
  simulated/handshake.c simulated/link.c simulated/packet.c simulated/simulated.c
  udp/conditioner.c udp/connection.c udp/endpoint.c udp/listener.c udp/packet_filter.c udp/peer_slot.c udp/pool.c
  udp/buffer_warnings.c udp/inbox.c udp/listen.c udp/reading.c udp/unreliable.c udp/slot_allocation.c udp/socket.c
  udp/handshake/attempts.c udp/handshake/client.c udp/handshake/cookie.c udp/handshake/pending_peers.c
  udp/handshake/poll_budget.c udp/handshake/sealing.c udp/handshake/server.c)
target_link_libraries(zeno_transport PUBLIC zeno_base PRIVATE PkgConfig::ENET PkgConfig::SODIUM)
