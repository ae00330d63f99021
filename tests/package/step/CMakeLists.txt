# A studio's project with flags that would spoil a step.
cmake_minimum_required(VERSION 3.21)
project(studio LANGUAGES C)

find_package(zeno 0.2 REQUIRED)
add_compile_options(-O3 -fno-fast-math -ffast-math -ffp-contract=fast -fstack-protector-all)
link_libraries(m)

zeno_add_step(step MODULE SOURCES step.c speed.h)
zeno_add_step(linked_step OBJECT SOURCES speed.h step.c)
add_executable(server main.c)
target_link_libraries(server PRIVATE linked_step zeno::server)

foreach(fault calls_sin calls_rand counts_from_0 counts_from_1)
  zeno_add_step(${fault} SOURCES step.c speed.h)
  string(TOUPPER ${fault} macro)
  target_compile_definitions(${fault} PRIVATE ${macro})
  set_target_properties(${fault} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
