# The interface, which every kind of transport implements.
zeno_library(zeno_transport_interface address.c internet_${ZENO_PLATFORM}.c link_model.c transport.c)
target_link_libraries(zeno_transport_interface PUBLIC zeno_base $<$<PLATFORM_ID:Windows>:ws2_32>)

# What the client library links: the one kind that defines zeno_transport_connect.
if(EMSCRIPTEN)
  zeno_library(zeno_transport_connecting browser/connection.c browser/delay_queue.c webrtc/greeting.c)
  target_link_libraries(zeno_transport_connecting PUBLIC zeno_transport_interface PRIVATE PkgConfig::SODIUM)
  return()
endif()
zeno_library(zeno_transport_connecting
  udp/conditioner.c udp/connection.c udp/endpoint.c udp/enet_clock.c udp/packet_filter.c udp/peer_slot.c udp/reading.c
  udp/socket.c udp/socket_${ZENO_PLATFORM}.c udp/unreliable.c udp/handshake/client.c udp/handshake/sealing.c)
target_link_libraries(zeno_transport_connecting PUBLIC zeno_transport_interface PRIVATE PkgConfig::ENET PkgConfig::SODIUM)

# The rest is for the server, and for tests.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  zeno_library(zeno_transport
    bind_list.c multiplexer.c
    simulated/handshake.c simulated/link.c simulated/packet.c simulated/simulated.c
    udp/buffer_warnings.c udp/inbox.c udp/listen.c udp/listener.c udp/listener_socket.c udp/pool.c udp/read_ahead.c
    udp/slot_allocation.c
    udp/handshake/attempts.c udp/handshake/cookie.c udp/handshake/pending_peers.c udp/handshake/poll_budget.c
    udp/handshake/server.c)
  target_link_libraries(zeno_transport PUBLIC zeno_transport_connecting PRIVATE PkgConfig::ENET PkgConfig::SODIUM)
endif()

# For the server and the bots. The client library never links it.
if(ZENO_BUILD_WEBRTC)
  zeno_library(zeno_webrtc
    webrtc/arrivals.c webrtc/association.c webrtc/backlog.c webrtc/bundle.c webrtc/certificate.c webrtc/connection.c
    webrtc/dtls.c webrtc/dtls_record.c webrtc/greeting.c webrtc/ice.c webrtc/link.c webrtc/listener.c webrtc/lost_inputs.c
    webrtc/outbox.c webrtc/peers.c webrtc/sctp_socket.c webrtc/stun.c)
  target_link_libraries(zeno_webrtc PUBLIC zeno_transport PRIVATE PkgConfig::OPENSSL PkgConfig::SODIUM PkgConfig::USRSCTP)
endif()
