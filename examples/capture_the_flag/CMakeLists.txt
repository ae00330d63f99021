cmake_minimum_required(VERSION 3.21)
project(capture_the_flag LANGUAGES C)

if(NOT TARGET zeno::mode)
  find_package(zeno 0.2 REQUIRED)
endif()

# step.so is for the server and for every client that predicts. Its sources give it its identity, so game.h is listed.
zeno_add_step(capture_the_flag_step MODULE SOURCES step.c game.h)
set_target_properties(capture_the_flag_step PROPERTIES OUTPUT_NAME step)

# mode.so is for the server alone.
add_library(capture_the_flag_mode MODULE mode.c flags.c weapons.c bots.c waypoints.c)
set_target_properties(capture_the_flag_mode PROPERTIES PREFIX "" OUTPUT_NAME mode)
target_link_libraries(capture_the_flag_mode PRIVATE zeno::mode m)
