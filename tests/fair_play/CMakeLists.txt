zeno_suite(fair_play
  SOURCES departures_test.c idle_test.c kinds_test.c leaving_test.c protection_test.c scenario_test.c scene.c
          ../program/scratch_folder.c
  LIBRARIES zeno_rig zeno_scenario)
