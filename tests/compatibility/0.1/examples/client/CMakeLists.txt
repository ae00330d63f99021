cmake_minimum_required(VERSION 3.21)
project(hill_client LANGUAGES C)

if(NOT TARGET zeno::client)
  find_package(zeno REQUIRED)
endif()

add_executable(hill_client hill_client.c)
target_link_libraries(hill_client PRIVATE zeno::client m)
