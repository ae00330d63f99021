zeno_library(zeno_transport transport.c due_queue.c link_model.c simulated.c simulated_link.c simulated_parcel.c)
target_link_libraries(zeno_transport PUBLIC zeno_base PRIVATE PkgConfig::ENET PkgConfig::SODIUM)
