pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
pkg_check_modules(DRACO IMPORTED_TARGET GLOBAL draco)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer)
find_program(ZENO_CXX_COMPILER NAMES ${CMAKE_CXX_COMPILER} $ENV{CXX} c++ g++ clang++)
if(NOT ASSIMP_FOUND OR NOT DRACO_FOUND OR NOT MESHOPTIMIZER_LIBRARY OR NOT ZENO_CXX_COMPILER)
  message(STATUS "Assimp, Draco, meshoptimizer or a C++ compiler was not found, so zeno-map and its suite are left out")
  return()
endif()

# Draco has no C interface. The C++ compiler need not be of the C compiler's family, so it gets no sanitizer.
enable_language(CXX)
add_library(zeno_draco STATIC gltf/draco.cpp)
target_include_directories(zeno_draco PRIVATE ..)
target_compile_features(zeno_draco PRIVATE cxx_std_17)
target_compile_options(zeno_draco PRIVATE -Wall -Wextra -fno-sanitize=all)
target_link_libraries(zeno_draco PRIVATE PkgConfig::DRACO)

zeno_program(zeno-map import.c info.c main.c
  formats/assimp.c formats/assimp_scene.c formats/fbx.c formats/fbx_objects.c formats/fbx_settings.c formats/formats.c
  formats/fbx_properties.c formats/model_files.c formats/obj.c formats/other_formats.c
  gltf/accessors.c gltf/buffers.c gltf/document.c gltf/extensions.c gltf/gltf.c gltf/meshes.c gltf/transforms.c
  model/frame.c model/guard.c model/level.c model/linked_file.c model/model.c model/node_names.c model/walk.c
  model/entity_shape.c model/markers.c model/polygon.c model/welder.c
  progress/progress.c
  spawns/enclosure.c
  spawns/ground.c spawns/spawn_finder.c spawns/walk_grid.c)
target_include_directories(zeno-map PRIVATE ..)
target_link_libraries(zeno-map PRIVATE zeno_map zeno_settings zeno_program PkgConfig::ASSIMP PkgConfig::CJSON m
                                       PkgConfig::SODIUM Threads::Threads zeno_draco ${MESHOPTIMIZER_LIBRARY})
set_target_properties(zeno-map PROPERTIES LINKER_LANGUAGE C)
if(ZENO_SANITIZE MATCHES "address")
  target_sources(zeno-map PRIVATE ${PROJECT_SOURCE_DIR}/shared/program/foreign_leaks.c)
endif()
