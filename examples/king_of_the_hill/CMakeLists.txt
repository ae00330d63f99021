cmake_minimum_required(VERSION 3.21)
project(king_of_the_hill LANGUAGES C)

if(NOT TARGET zeno::mode)
  find_package(zeno REQUIRED)
endif()
if(WIN32)
  message(FATAL_ERROR "This example is a mode, which runs in the server, and the server runs on Linux only")
endif()

# For `zeno-server --mode king_of_the_hill.so`.
add_library(king_of_the_hill MODULE king_of_the_hill.c)
set_target_properties(king_of_the_hill PROPERTIES PREFIX "")
target_link_libraries(king_of_the_hill PRIVATE zeno::mode)

# The same mode, linked into a server of its own.
add_executable(king_of_the_hill_server main.c king_of_the_hill.c)
target_link_libraries(king_of_the_hill_server PRIVATE zeno::server)
