add_library(zeno_bench_workload STATIC ground.c workload.c)
target_compile_options(zeno_bench_workload PRIVATE ${ZENO_WARNINGS})
target_link_libraries(zeno_bench_workload PUBLIC zeno_bench_child zeno_bench_terrain zeno_map zeno_settings)

zeno_program(zeno-bench-server chart.c floor.c main.c)
target_compile_definitions(zeno-bench-server PRIVATE CHART_PATH="${PROJECT_SOURCE_DIR}/docs/images/capacity.svg")
target_link_libraries(zeno-bench-server PRIVATE zeno_bench_workload zeno_transport)

zeno_program(zeno-bench-fidelity fidelity.c long_shots.c picture_watch.c)
target_link_libraries(zeno-bench-fidelity PRIVATE zeno_bench_workload zeno_rig)

zeno_program(zeno-bench-churn churn.c)
target_link_libraries(zeno-bench-churn PRIVATE zeno_bench_workload)

zeno_program(zeno-bench-matches matches.c)
target_link_libraries(zeno-bench-matches PRIVATE zeno_bench_child)
