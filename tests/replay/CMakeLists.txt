zeno_add_step(sample-step MODULE SOURCES sample_step.c sample_game.h)
zeno_add_step(sample-step-linked OBJECT SOURCES sample_step.c sample_game.h)

zeno_suite(replay
  SOURCES custom_mode_test.c damage_test.c disk_test.c playback_test.c program_test.c fixture.c verifying_test.c
          game_playback_test.c game_test.c movers_test.c moving_game.c sample_mode.c split_match.c split_test.c
          ../end_to_end/process.c ../program/scratch_folder.c
  LIBRARIES sample-step-linked zeno_recorder zeno_rig PkgConfig::SODIUM)
target_compile_definitions(test-replay PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                               FORMAT_1_RECORDING="${CMAKE_CURRENT_SOURCE_DIR}/format-1.zrec"
                                               GAME_TRACK_RECORDING="${CMAKE_CURRENT_SOURCE_DIR}/game-track.zrec"
                                               SAMPLE_STEP="$<TARGET_FILE:sample-step>")
add_dependencies(test-replay sample-step zeno-server zeno-bots)
