add_library(zeno_bench_scatter MODULE scatter.c ${PROJECT_SOURCE_DIR}/shared/mode/free_for_all.c)
target_include_directories(zeno_bench_scatter PRIVATE ${PROJECT_SOURCE_DIR}/shared)
target_compile_options(zeno_bench_scatter PRIVATE ${ZENO_WARNINGS})
target_link_libraries(zeno_bench_scatter PRIVATE zeno::mode)

zeno_program(zeno-bench-game main.c response.c)
target_compile_definitions(zeno-bench-game PRIVATE SCATTER_PATH="$<TARGET_FILE:zeno_bench_scatter>"
                                                   STEP_PATH="$<TARGET_FILE:capture_the_flag_step>")
target_include_directories(zeno-bench-game PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(zeno-bench-game PRIVATE zeno_bench_workload zeno_rig zeno_step)
add_dependencies(zeno-bench-game zeno_bench_scatter capture_the_flag_step)
