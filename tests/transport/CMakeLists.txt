zeno_suite(transport SOURCES rig.c interference_test.c limits_test.c promises_test.c udp_test.c LIBRARIES zeno_transport)
