zeno_library(zeno_map arena.c geometry.c map.c map_file.c map_json.c)
target_link_libraries(zeno_map PUBLIC zeno_base zeno_json zeno_sim PRIVATE PkgConfig::SODIUM)
