# Release 0.1's programs and files, on today's libraries and server. See docs/compatibility.md.

if(NOT TARGET zeno-map)
  message(STATUS "The compatibility suite needs zeno-map, so it is left out")
  return()
endif()

set(release ${CMAKE_CURRENT_SOURCE_DIR}/0.1)
set(hill ${release}/examples/king_of_the_hill)

zeno_suite(compatibility
  SOURCES files_test.c interfaces_test.c programs_test.c release.c
          ../admin/host.c ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES client-0.1 PkgConfig::CJSON)
target_compile_definitions(test-compatibility PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                      RELEASE_FOLDER="${release}" MODE="$<TARGET_FILE:hill-0.1>")

# The old headers with today's shared libraries. LINK_ONLY keeps today's headers out of reach.
add_library(headers-0.1 INTERFACE)
target_include_directories(headers-0.1 SYSTEM INTERFACE ${release}/include)
foreach(library client server)
  add_library(${library}-0.1 INTERFACE)
  target_link_libraries(${library}-0.1 INTERFACE headers-0.1 $<LINK_ONLY:zeno_public_${library}> m)
endforeach()

function(zeno_old_program name library)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suites/0.1)
  target_link_libraries(${name} PRIVATE ${library})
  add_dependencies(test-compatibility ${name})
endfunction()

add_library(hill-rules-0.1 OBJECT ${hill}/king_of_the_hill.c)
target_compile_definitions(hill-rules-0.1 PRIVATE zeno_mode_entry=example_mode_entry)
target_link_libraries(hill-rules-0.1 PRIVATE headers-0.1)
add_library(hill-0.1 MODULE mode_at_page_end.c)
target_link_libraries(hill-0.1 PRIVATE hill-rules-0.1 headers-0.1)
add_dependencies(test-compatibility hill-0.1 zeno-server zeno-client zeno-bots zeno-map)

zeno_old_program(hill-client client-0.1 ${release}/examples/client/hill_client.c)
zeno_old_program(hill-server "server-0.1;hill-rules-0.1" ${hill}/main.c mode_at_page_end.c)
zeno_old_program(describe-recording client-0.1 describe_recording.c)
zeno_old_program(dated-server server-0.1 dated_server.c)
file(STRINGS ${release}/printed/minted_at.txt minted_at)
target_compile_definitions(dated-server PRIVATE MINTED_AT=${minted_at})

# clang-tidy reads the compile commands, and must leave the frozen sources alone.
set_target_properties(hill-rules-0.1 hill-client hill-server PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
