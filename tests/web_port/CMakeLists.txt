zeno_suite(web_port
  SOURCES host.c playing_test.c site_test.c ../end_to_end/json_query.c ../end_to_end/process.c
          ../program/scratch_folder.c
  LIBRARIES zeno_client zeno_transport zeno_webrtc PkgConfig::CJSON PkgConfig::SODIUM)
target_compile_definitions(test-web_port PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")
add_dependencies(test-web_port zeno-server zeno-client zeno-bots)
