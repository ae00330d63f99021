pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
if(NOT ASSIMP_FOUND)
  message(STATUS "Assimp was not found, so zeno-map and its suite are left out")
  return()
endif()

zeno_program(zeno-map
  fbx_settings.c frame.c ground.c import.c info.c level.c main.c model.c model_files.c node_names.c obj_text.c
  polygon.c spawn_finder.c walk_grid.c welder.c)
target_include_directories(zeno-map PRIVATE ..)
target_link_libraries(zeno-map PRIVATE zeno_map zeno_settings zeno_program PkgConfig::ASSIMP PkgConfig::CJSON m)
if(ZENO_SANITIZE MATCHES "address")
  target_sources(zeno-map PRIVATE foreign_leaks.c)
endif()
