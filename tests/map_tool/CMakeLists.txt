if(NOT TARGET zeno-map)
  return()
endif()

enable_language(CXX)
add_library(zeno_draco_encoder STATIC draco_encoder.cpp)
target_compile_features(zeno_draco_encoder PRIVATE cxx_std_17)
target_compile_options(zeno_draco_encoder PRIVATE -fno-sanitize=all)
target_link_libraries(zeno_draco_encoder PRIVATE PkgConfig::DRACO)

zeno_suite(map_tool
  SOURCES fbx_test.c gltf_test.c importing.c obj_test.c program_test.c spawns_test.c ../end_to_end/process.c
          ../program/scratch_folder.c
          start_up_test.c
          formats_test.c gltf_geometry_test.c properties_test.c
  LIBRARIES zeno_map zeno_settings zeno_draco_encoder ${MESHOPTIMIZER_LIBRARY})
set_target_properties(test-map_tool PROPERTIES LINKER_LANGUAGE C)
target_compile_definitions(test-map_tool PRIVATE ZENO_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
                                                 MODEL_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/models")
add_dependencies(test-map_tool zeno-map zeno-server)
