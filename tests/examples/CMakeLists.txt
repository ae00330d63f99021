zeno_suite(examples
  SOURCES bots_test.c field.c flags_test.c long_match_test.c movers_test.c moves_test.c programs_test.c runner.c weapons_test.c
          split_test.c ../replay/split_match.c ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES zeno_recorder zeno_rig zeno_step PkgConfig::CJSON)

# The tutorial's files are built as its reader builds them, and bring a test of their own. Zeno's targets exist here
# already, so the package that they find is empty.
set(tutorial ${CMAKE_CURRENT_BINARY_DIR}/tutorial)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS extract.sh ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract.sh ${tutorial} COMMAND_ERROR_IS_FATAL ANY)
set(zeno_DIR ${CMAKE_CURRENT_BINARY_DIR}/package)
file(WRITE ${zeno_DIR}/zeno-config.cmake "")
add_subdirectory(${tutorial} ${tutorial}/build)

target_compile_definitions(test-examples PRIVATE
  ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
  GAME_SOURCES="${PROJECT_SOURCE_DIR}/examples/capture_the_flag"
  GAME_BUILD="${PROJECT_BINARY_DIR}/examples/capture_the_flag"
  TUTORIAL="${tutorial}")
target_include_directories(test-examples PRIVATE ${PROJECT_SOURCE_DIR}/examples)
add_dependencies(test-examples capture_the_flag_mode capture_the_flag_step mode step zeno-server zeno-client)
