zeno_library(zeno_client
  arrows.c attribution.c client.c clock.c divergence.c events.c hearing.c intentions.c interpolation.c joining.c
  map_store.c platform.c playing.c prediction.c queries.c remotes.c schedule.c session.c)
target_include_directories(zeno_client PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(zeno_client PRIVATE zeno_transport zeno_wire m)
