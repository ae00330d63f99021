zeno_program(zeno-bench-flood main.c barrage.c child.c wiretap.c)
target_include_directories(zeno-bench-flood PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(zeno-bench-flood PRIVATE zeno_client zeno_program zeno_transport PkgConfig::CJSON)
add_dependencies(zeno-bench-flood zeno-server zeno-bots)
