zeno_library(zeno_brains brain.c)
target_link_libraries(zeno_brains PUBLIC zeno_sim)
