zeno_library(zeno_match
  admission.c connections.c downloads.c house_bots.c input_buffer.c interest.c journal.c match.c news.c notices.c
  receiver.c seats.c snapshots.c spot_grid.c tick.c)
target_link_libraries(zeno_match PUBLIC zeno_mode zeno_transport zeno_wire zeno_brains PRIVATE PkgConfig::SODIUM)
