zeno_suite(viewer SOURCES spectating_test.c surroundings_test.c tuning_test.c LIBRARIES zeno_rig)
if(NOT TARGET zeno_viewer)
  return()
endif()

target_sources(test-viewer PRIVATE
  camera_test.c canvas_test.c screen.c window_test.c
  mode_events_test.c
  game_test.c
  ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c)
target_link_libraries(test-viewer PRIVATE zeno_viewer PkgConfig::CJSON)
target_compile_definitions(test-viewer PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")

zeno_add_step(playground-step MODULE SOURCES playground/step.c)
add_library(playground-mode MODULE playground/mode.c)
target_include_directories(playground-mode PRIVATE ${PROJECT_SOURCE_DIR}/shared/include)
target_compile_options(playground-mode PRIVATE ${ZENO_WARNINGS})
target_compile_definitions(test-viewer PRIVATE PLAYGROUND_STEP="$<TARGET_FILE:playground-step>"
                                               PLAYGROUND_MODE="$<TARGET_FILE:playground-mode>")
add_dependencies(test-viewer zeno-server zeno-client playground-mode playground-step)
