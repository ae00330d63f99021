# A studio's project from the time of 0.1: it asks for that version, and builds that release's examples.
cmake_minimum_required(VERSION 3.21)
project(studio LANGUAGES C)

find_package(zeno 0.1 REQUIRED)
add_subdirectory(../../compatibility/0.1/examples/client client)
add_subdirectory(../../compatibility/0.1/examples/king_of_the_hill king_of_the_hill)
