zeno_suite(access
  SOURCES bans_test.c clients_test.c fixture.c hardening_test.c passwords_test.c players_test.c programs_test.c
          state_test.c tokens_test.c ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c
          damaged_state_test.c
  LIBRARIES zeno_fuzz_targets PkgConfig::CJSON)
target_compile_definitions(test-access PRIVATE
  ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
  ZENO_DOCS_FOLDER="${PROJECT_SOURCE_DIR}/docs"
  IS_HARDENED=$<BOOL:${ZENO_HARDEN}>)
if(NOT ZENO_SANITIZE)
  target_compile_definitions(test-access PRIVATE $<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:IS_FORTIFIED>)
endif()
add_dependencies(test-access zeno-server zeno-client zeno-bots)
