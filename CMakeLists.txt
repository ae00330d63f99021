cmake_minimum_required(VERSION 3.21)
project(zeno VERSION 0.1.0 DESCRIPTION "An authoritative multiplayer game server with bit-exact prediction" LANGUAGES C)

option(ZENO_BUILD_TESTS "Build the test suites" ${PROJECT_IS_TOP_LEVEL})
option(ZENO_BUILD_BENCHMARKS "Build the benchmarks (needs Bullet and a C++ compiler)" OFF)
option(ZENO_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(ZENO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(shared)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(client)

if(ZENO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ZENO_BUILD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
