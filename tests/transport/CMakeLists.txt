zeno_suite(transport SOURCES rig.c interference_test.c promises_test.c udp_test.c LIBRARIES zeno_transport)

if(ZENO_BUILD_BENCHMARKS)
  add_subdirectory(../flood ${PROJECT_BINARY_DIR}/tests/flood)
endif()
