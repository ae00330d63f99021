zeno_library(zeno_step step_loader.c)
target_link_libraries(zeno_step PUBLIC zeno_rules)
