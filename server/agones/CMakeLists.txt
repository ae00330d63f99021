zeno_library(zeno_agones agones.c)
target_link_libraries(zeno_agones PUBLIC zeno_base PRIVATE zeno_http)
