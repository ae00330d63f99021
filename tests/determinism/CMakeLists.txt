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

if(COMMAND zeno_suite)
  zeno_suite(determinism SOURCES buttons_test.c golden_test.c LIBRARIES zeno_golden)
endif()
