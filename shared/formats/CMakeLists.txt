zeno_library(zeno_formats kinds.c map.c option.c rule_codec.c rule_table.c settings.c)
target_link_libraries(zeno_formats PUBLIC zeno_base zeno_controller PRIVATE PkgConfig::CJSON PkgConfig::SODIUM m)
