zeno_library(zeno_recording chunks.c game.c state.c steps.c view.c)
target_link_libraries(zeno_recording PUBLIC zeno_wire PRIVATE PkgConfig::SODIUM)
