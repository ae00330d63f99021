pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
if(NOT ASSIMP_FOUND)
  message(STATUS "Assimp was not found, so zeno-map and its suite are left out")
  return()
endif()

find_package(Threads REQUIRED)

zeno_program(zeno-map import.c info.c main.c
  model/fbx_settings.c model/frame.c model/level.c model/model.c model/model_files.c model/node_names.c
  model/obj_text.c model/polygon.c model/welder.c
  progress/progress.c
  spawns/ground.c spawns/spawn_finder.c spawns/walk_grid.c)
target_include_directories(zeno-map PRIVATE ..)
target_link_libraries(zeno-map PRIVATE zeno_map zeno_settings zeno_program PkgConfig::ASSIMP PkgConfig::CJSON m
                                       Threads::Threads)
if(ZENO_SANITIZE MATCHES "address")
  target_sources(zeno-map PRIVATE ${PROJECT_SOURCE_DIR}/shared/program/foreign_leaks.c)
endif()
