add_library(zeno_unseen_judge STATIC judge.c maze.c)
target_compile_options(zeno_unseen_judge PRIVATE -Wall -Wextra)
target_link_libraries(zeno_unseen_judge PUBLIC zeno_recorder zeno_rig)

zeno_suite(unseen SOURCES hiding_test.c leaks_test.c occlusion_test.c recording_test.c yard.c ../entities/stage.c
  LIBRARIES zeno_unseen_judge)
