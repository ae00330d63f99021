zeno_suite(end_to_end
  SOURCES client_test.c command_line_test.c json_query.c process.c server_test.c ../program/scratch_folder.c
          bind_test.c start_up_test.c
  LIBRARIES PkgConfig::CJSON)
target_compile_definitions(test-end_to_end PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                   SYSTEMD_UNIT="${PROJECT_SOURCE_DIR}/docker/zeno-server.service")
add_dependencies(test-end_to_end zeno-server zeno-client zeno-bots)
