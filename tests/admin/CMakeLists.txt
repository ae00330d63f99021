zeno_suite(admin
  SOURCES agones_test.c api_test.c ctl_test.c guard_test.c health_test.c http_test.c logs_test.c map_change_test.c
          metrics_test.c query_test.c reload_test.c schema_test.c start_up_test.c
          ban_preview_test.c activity_log_test.c map_list_test.c
          game_test.c parameters_test.c step_check_test.c
          host.c relay.c sidecar.c ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES zeno_admin zeno_agones zeno_host zeno_rig
            PkgConfig::CJSON PkgConfig::LIBUV PkgConfig::MICROHTTPD PkgConfig::SODIUM)
target_compile_definitions(test-admin PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                              DOCS_FOLDER="${PROJECT_SOURCE_DIR}/docs")
add_dependencies(test-admin zeno-server zeno-client zeno-bots)
add_subdirectory(game)
