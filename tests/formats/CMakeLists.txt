zeno_suite(formats
  SOURCES arena_test.c json_test.c map_test.c rules_test.c scenario_test.c scratch.c settings_test.c
          map_entities_test.c map_movers_test.c
  LIBRARIES zeno_scenario zeno_wire PkgConfig::CJSON PkgConfig::SODIUM)
target_compile_definitions(test-formats PRIVATE SCENARIO_FOLDER="${PROJECT_SOURCE_DIR}/tests/scenarios"
                                                DOCS_FOLDER="${PROJECT_SOURCE_DIR}/docs")
