zeno_suite(movers SOURCES scene.c
  bubbles_test.c
  prediction_test.c
  queries_test.c
  riders_test.c
  LIBRARIES zeno_rig)
