zeno_library(zeno_client
  arrows.c attribution.c client.c clock.c divergence.c events.c hearing.c inbox.c intentions.c interpolation.c
  joining.c map_store.c outbox.c platform.c playing.c prediction.c prefetching.c queries.c remotes.c schedule.c
  session.c surroundings.c tuning.c)
target_include_directories(zeno_client PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(zeno_client PRIVATE zeno_recording zeno_transport zeno_wire PkgConfig::SODIUM m)
