zeno_program(zeno-bench-flood main.c barrage.c wiretap.c)
target_link_libraries(zeno-bench-flood PRIVATE zeno_bench_child zeno_client zeno_transport)
