cmake_minimum_required(VERSION 3.21)
project(capture_the_flag LANGUAGES C)

if(NOT TARGET zeno::mode)
  find_package(zeno 0.2 REQUIRED)
endif()

# For a page, the step is linked into the client: capture_the_flag.wasm.
if(EMSCRIPTEN)
  zeno_add_web_client(capture_the_flag SOURCES step.c game.h)
  return()
endif()

# step.so is for the server and for every client that predicts. Its sources give it its identity, so game.h is listed.
zeno_add_step(capture_the_flag_step MODULE SOURCES step.c game.h)
set_target_properties(capture_the_flag_step PROPERTIES OUTPUT_NAME step)

# On Windows it is step.dll, and there is no server.
if(WIN32)
  return()
endif()

# mode.so is for the server alone.
add_library(capture_the_flag_mode MODULE mode.c flags.c weapons.c bots.c waypoints.c)
set_target_properties(capture_the_flag_mode PROPERTIES PREFIX "" OUTPUT_NAME mode)
target_link_libraries(capture_the_flag_mode PRIVATE zeno::mode m)

# `ctest` plays each scenario, and looks in its trace for the score that it should lead to.
enable_testing()
function(test_scenario name score)
  add_test(NAME capture_the_flag_${name} COMMAND zeno::zeno-server simulate ${PROJECT_SOURCE_DIR}/scenarios/${name}.json
                                                 --mode mode.so --step step.so)
  set_tests_properties(capture_the_flag_${name} PROPERTIES PASS_REGULAR_EXPRESSION "\"score\": ${score},")
endfunction()
test_scenario(capture 5)
test_scenario(shootout 1)
