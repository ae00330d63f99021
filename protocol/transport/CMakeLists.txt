zeno_library(zeno_transport
  transport.c link_model.c
  simulated.c simulated_handshake.c simulated_link.c simulated_parcel.c
  address.c applicants.c attempts.c cookie.c dialer.c gate.c ration.c sealing.c
  conditioner.c connection.c endpoint.c inspection.c listener.c pool.c seating.c session.c socket.c)
target_link_libraries(zeno_transport PUBLIC zeno_base PRIVATE PkgConfig::ENET PkgConfig::SODIUM)
