zeno_suite(replay
  SOURCES custom_mode_test.c damage_test.c disk_test.c playback_test.c program_test.c fixture.c verifying_test.c
          ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES zeno_recorder zeno_rig PkgConfig::SODIUM)
target_compile_definitions(test-replay PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                               FORMAT_1_RECORDING="${CMAKE_CURRENT_SOURCE_DIR}/format-1.zrec")
add_dependencies(test-replay zeno-server zeno-bots)
