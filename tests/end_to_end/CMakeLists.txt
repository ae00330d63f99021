zeno_suite(end_to_end
  SOURCES client_test.c command_line_test.c json_query.c process.c server_test.c ../program/scratch_folder.c
          bind_test.c start_up_test.c
  LIBRARIES PkgConfig::CJSON)
target_compile_definitions(test-end_to_end PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                   SYSTEMD_UNIT="${PROJECT_SOURCE_DIR}/docker/zeno-server.service")
add_dependencies(test-end_to_end zeno-server zeno-client zeno-bots)

# A studio's game, whose step is built four ways.
target_sources(test-end_to_end PRIVATE game_client_test.c movers_client_test.c simulate_movers_test.c simulate_test.c)
target_compile_definitions(test-end_to_end PRIVATE GAME_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
foreach(build IN ITEMS sound miscounting renamed)
  zeno_add_step(tally-${build} SOURCES game/step.c)
  add_dependencies(test-end_to_end tally-${build})
endforeach()
# As a MODULE, a step with a global does not link.
zeno_add_step(tally-global-object OBJECT SOURCES game/step.c)
target_compile_definitions(tally-global-object PRIVATE READS_A_GLOBAL)
add_library(tally-global MODULE $<TARGET_OBJECTS:tally-global-object>)
set_target_properties(tally-global PROPERTIES PREFIX "")
add_dependencies(test-end_to_end tally-global)
target_compile_definitions(tally-miscounting PRIVATE MISCOUNTS)
target_compile_definitions(tally-renamed PRIVATE NAME="score")
add_library(tally-mode MODULE game/mode.c)
set_target_properties(tally-mode PROPERTIES PREFIX "")
target_link_libraries(tally-mode PRIVATE zeno::mode)
add_dependencies(test-end_to_end tally-mode)
