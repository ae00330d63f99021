zeno_program(zeno-bench-web main.c handshake_flood.c ../flood/wiretap.c)
target_link_libraries(zeno-bench-web PRIVATE zeno_bench_child zeno_transport zeno_webrtc)
