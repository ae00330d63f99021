zeno_library(zeno_transport
  transport.c due_queue.c link_model.c
  simulated.c simulated_handshake.c simulated_link.c simulated_parcel.c
  address.c conditioner.c connection.c dialer.c endpoint.c gate.c inspection.c listener.c pool.c sealing.c session.c
  socket.c)
target_link_libraries(zeno_transport PUBLIC zeno_base PRIVATE PkgConfig::ENET PkgConfig::SODIUM)
