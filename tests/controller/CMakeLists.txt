zeno_suite(controller
  SOURCES reference.c scene.c faults_test.c flight_test.c random_test.c walking_test.c
          thin_test.c
          steps_test.c
  LIBRARIES zeno_base zeno_controller)
