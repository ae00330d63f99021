if(NOT TARGET zeno-map)
  return()
endif()

zeno_suite(map_tool
  SOURCES fbx_test.c gltf_test.c importing.c obj_test.c program_test.c spawns_test.c ../end_to_end/process.c
          ../program/scratch_folder.c
          start_up_test.c
  LIBRARIES zeno_map zeno_settings)
target_compile_definitions(test-map_tool PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                 MODEL_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/models")
add_dependencies(test-map_tool zeno-map zeno-server)
