# Each mode is built as a studio builds one: with the public header, and nothing to link to.
function(zeno_test_mode name source)
  add_library(mode-${name} MODULE ${source})
  set_target_properties(mode-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  target_include_directories(mode-${name} PRIVATE ${PROJECT_SOURCE_DIR}/shared/include)
  target_compile_options(mode-${name} PRIVATE ${ZENO_WARNINGS})
  target_compile_definitions(mode-${name} PRIVATE ${ARGN})
  add_dependencies(test-modes mode-${name})
endfunction()

set(example ${PROJECT_SOURCE_DIR}/examples/king_of_the_hill)

zeno_suite(modes
  SOURCES actions_test.c as_seen_by_test.c bad_arguments_test.c bot_test.c brute_force_test.c config_test.c
          entities_test.c hill_test.c hooks_test.c loading_test.c maps_test.c messages_test.c mischief_test.c
          bubbles_test.c crush_test.c movers_test.c
          places_test.c versions_test.c warnings_test.c weapons_test.c puppet.c sandbox.c ../end_to_end/json_query.c
          ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES zeno_rig PkgConfig::CJSON)
target_compile_definitions(test-modes PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                              MODE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" EXAMPLE_FOLDER="${example}")

zeno_test_mode(free_for_all ${PROJECT_SOURCE_DIR}/shared/mode/free_for_all.c zeno_free_for_all=zeno_mode_entry)
zeno_test_mode(king_of_the_hill ${example}/king_of_the_hill.c)
zeno_test_mode(mischief libraries/mischief.c)
zeno_test_mode(tour libraries/tour.c)
zeno_test_mode(from_the_future libraries/faulty.c "VERSION=(ZENO_MODE_VERSION+1)")
zeno_test_mode(unversioned libraries/faulty.c VERSION=0)
zeno_test_mode(empty_handed libraries/faulty.c EMPTY_HANDED)
zeno_test_mode(misnamed libraries/faulty.c VERSION=1 zeno_mode_entry=another_entry)

zeno_program(linked-server ${example}/main.c ${example}/king_of_the_hill.c)
set_target_properties(linked-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suites)
target_link_libraries(linked-server PRIVATE zeno_host)
add_dependencies(test-modes linked-server zeno-server zeno-client zeno-bots)
