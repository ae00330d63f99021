# Small modes and steps for a real server to load.
function(add_test_step name kind step_name)
  zeno_add_step(admin_${name} ${kind} SOURCES step.c)
  target_compile_definitions(admin_${name} PRIVATE STEP_NAME="${step_name}")
  set_target_properties(admin_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(test-admin admin_${name})
endfunction()

function(add_test_mode name edition)
  add_library(admin_${name} MODULE mode.c)
  target_compile_definitions(admin_${name} PRIVATE "EDITION=${edition}")
  target_link_libraries(admin_${name} PRIVATE zeno::mode)
  set_target_properties(admin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  add_dependencies(test-admin admin_${name})
endfunction()

add_test_step(step MODULE dash)
add_test_step(other_step MODULE other)
add_test_step(null_step MODULE "")
add_test_step(linked_step OBJECT linked)
add_test_mode(mode_1 1)
add_test_mode(mode_2 2)

# This one never unloads, as happens to many that are written in C++.
target_link_options(admin_mode_1 PRIVATE LINKER:-z,nodelete)

add_library(admin_neighbour SHARED neighbour.c)
add_test_mode(mode_3 "(shared_number())")
target_link_libraries(admin_mode_3 PRIVATE admin_neighbour)
set_target_properties(admin_mode_3 PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

add_executable(linked-step-server ../../package/step/main.c)
target_link_libraries(linked-step-server PRIVATE admin_linked_step zeno_host)
set_target_properties(linked-step-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(test-admin linked-step-server)
target_compile_definitions(test-admin PRIVATE GAME_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
