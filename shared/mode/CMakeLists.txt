zeno_library(zeno_mode free_for_all.c game.c referee.c)
target_link_libraries(zeno_mode PUBLIC zeno_sim zeno_formats)
