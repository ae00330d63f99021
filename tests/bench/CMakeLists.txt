enable_language(CXX)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

zeno_library(zeno_bench_terrain terrain.c)
target_link_libraries(zeno_bench_terrain PUBLIC zeno_controller)

# Apart, because the project's warnings are those of C.
add_library(zeno_bench_bullet STATIC crowd_bullet.cpp)
target_include_directories(zeno_bench_bullet PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_features(zeno_bench_bullet PRIVATE cxx_std_17)
target_compile_options(zeno_bench_bullet PRIVATE -Wall -Wextra)
target_link_libraries(zeno_bench_bullet PRIVATE PkgConfig::BULLET)

zeno_program(zeno-bench-controller controller.c crowd_movers.c crowd_zeno.c floors.c map_loading.c roaming.c
  ${PROJECT_SOURCE_DIR}/server/map_tool/model/polygon.c)
target_include_directories(zeno-bench-controller PRIVATE ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(zeno-bench-controller PRIVATE zeno_bench_bullet zeno_bench_terrain zeno_map zeno_settings zeno_sim)

zeno_program(zeno-bench-netcode hit_watch.c netcode.c riding.c ../movers/scene.c)
target_link_libraries(zeno-bench-netcode PRIVATE zeno_program zeno_rig)

zeno_program(zeno-bench-unseen unseen.c)
target_link_libraries(zeno-bench-unseen PRIVATE zeno_bench_child zeno_unseen_judge)

zeno_library(zeno_bench_child child.c)
target_link_libraries(zeno_bench_child PUBLIC zeno_program PkgConfig::CJSON)
add_dependencies(zeno_bench_child zeno-server zeno-bots)

add_subdirectory(flood)
add_subdirectory(server)
add_subdirectory(game)
if(ZENO_BUILD_WEBRTC)
  add_subdirectory(web)
endif()
