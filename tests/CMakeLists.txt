pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# One Criterion program for each folder. Its tests include their fixtures from tests/.
function(zeno_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${suite_SOURCES})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suites)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(test-${name} PRIVATE -Wall -Wextra)
  target_link_libraries(test-${name} PRIVATE ${suite_LIBRARIES} PkgConfig::CRITERION m)
  add_test(NAME ${name} COMMAND test-${name})
  # Criterion exits 0 on a leak and when it runs nothing.
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "LeakSanitizer;Tested: 0 ")
endfunction()

add_subdirectory(base)
add_subdirectory(controller)
add_subdirectory(world)
add_subdirectory(formats)
add_subdirectory(program)
add_subdirectory(wire)
add_subdirectory(transport)
add_subdirectory(match)
add_subdirectory(end_to_end)
