zeno_library(zeno_soak distance.c judge.c levels.c reference.c round.c trail.c)
target_link_libraries(zeno_soak PUBLIC zeno_formats)

zeno_program(zeno-soak main.c)
target_link_libraries(zeno-soak PRIVATE zeno_soak zeno_program)
add_test(NAME quick-soak COMMAND zeno-soak --steps 540000)
