# The binary form alone, so that a client links no JSON parser.
zeno_library(zeno_map_binary map.c sections.c sections_write.c)
target_link_libraries(zeno_map_binary PUBLIC zeno_base zeno_sim PRIVATE PkgConfig::SODIUM)

zeno_library(zeno_map arena.c geometry.c map_file.c map_json.c map_warnings.c marker_list.c mover_json.c property_json.c)
target_link_libraries(zeno_map PUBLIC zeno_json zeno_map_binary PRIVATE PkgConfig::SODIUM)
