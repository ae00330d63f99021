# This folder is also a project by itself, so that matrix.sh needs no network library for the machine it builds for.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(zeno_hashes LANGUAGES C)
  include(../../cmake/compiler.cmake)
  find_package(PkgConfig REQUIRED)
  find_package(Threads REQUIRED)
  pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
  pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
  add_subdirectory(../../shared shared EXCLUDE_FROM_ALL)
endif()

zeno_library(zeno_golden acrobats.c brawl.c fairground.c golden.c rubble.c)
target_compile_definitions(zeno_golden PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(zeno_golden PUBLIC zeno_scenario zeno_brains)

zeno_program(zeno-hashes main.c)
set_target_properties(zeno-hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zeno-hashes PRIVATE zeno_golden zeno_program)

if(EMSCRIPTEN)
  # Node runs it. The last -O is the link's alone, which then needs none of Emscripten's JavaScript tools.
  target_link_options(zeno-hashes PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sEXIT_RUNTIME
                                          -sWASM_ASYNC_COMPILATION=0 -sWASM_BIGINT -O0)
endif()

if(COMMAND zeno_suite)
  zeno_suite(determinism SOURCES buttons_test.c golden_test.c LIBRARIES zeno_golden)
endif()
