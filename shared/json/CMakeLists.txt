zeno_library(zeno_json json.c json_text.c json_values.c json_writer.c)
target_link_libraries(zeno_json PUBLIC zeno_base PkgConfig::CJSON m)
