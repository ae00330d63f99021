zeno_program(zeno-reload reload.c system_${ZENO_PLATFORM}.c)
target_include_directories(zeno-reload PRIVATE ${PROJECT_SOURCE_DIR}/client/include ${PROJECT_SOURCE_DIR}/shared/include)
target_link_libraries(zeno-reload PRIVATE ${CMAKE_DL_LIBS} m)
zeno_add_step(delicate-step SOURCES step.c)

zeno_program(zeno-socket-errors socket_errors.c system_${ZENO_PLATFORM}.c)
target_link_libraries(zeno-socket-errors PRIVATE zeno_transport_connecting)

# A build for Windows has only the above.
if(COMMAND zeno_suite)
  add_test(NAME socket_errors COMMAND zeno-socket-errors)
  zeno_suite(engine
    SOURCES float_mode_test.c reload_test.c threads_test.c game.c ../end_to_end/process.c ../program/scratch_folder.c
    LIBRARIES zeno_client)
  target_compile_definitions(test-engine PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                 CLIENT_LIBRARY="$<TARGET_FILE:zeno_public_client>"
                                                 DELICATE_STEP="$<TARGET_FILE:delicate-step>"
                                                 RECORDINGS="${PROJECT_SOURCE_DIR}/tests/replay")
  add_dependencies(test-engine delicate-step zeno-reload zeno-server zeno_public_client)
endif()
