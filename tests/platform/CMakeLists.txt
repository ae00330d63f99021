zeno_program(zeno-platform-check main.c)
set_target_properties(zeno-platform-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zeno-platform-check PRIVATE zeno_program)

# windows.sh runs it under Wine.
if(NOT WIN32)
  add_test(NAME platform COMMAND zeno-platform-check "Zoë 弓 🏹")
  set_tests_properties(platform PROPERTIES ENVIRONMENT "ZENO_CHECK_TEXT=Zoë 弓 🏹")
endif()
