zeno_suite(wire SOURCES input_test.c record_test.c session_test.c stream_test.c LIBRARIES zeno_wire)
