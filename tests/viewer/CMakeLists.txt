zeno_suite(viewer SOURCES spectating_test.c surroundings_test.c tuning_test.c LIBRARIES zeno_rig)
if(NOT TARGET zeno_viewer)
  return()
endif()

target_sources(test-viewer PRIVATE
  camera_test.c canvas_test.c screen.c window_test.c
  mode_events_test.c
  ../end_to_end/json_query.c ../end_to_end/process.c ../program/scratch_folder.c)
target_link_libraries(test-viewer PRIVATE zeno_viewer PkgConfig::CJSON)
target_compile_definitions(test-viewer PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")
add_dependencies(test-viewer zeno-server zeno-client)
