zeno_suite(entities SOURCES stage.c
  convergence_test.c
  drawing_test.c
  interest_test.c
  markers_test.c
  players_test.c
  texts_test.c
  LIBRARIES zeno_rig)
