zeno_suite(match SOURCES attribution_test.c joining_test.c LIBRARIES zeno_rig)
