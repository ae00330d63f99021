zeno_library(zeno_query query.c)
target_link_libraries(zeno_query PUBLIC zeno_match zeno_transport PRIVATE PkgConfig::SODIUM)
