zeno_suite(transport
  SOURCES rig.c interference_test.c limits_test.c promises_test.c udp_test.c
          several_addresses_test.c shared_enet_test.c socket_buffers_test.c
  LIBRARIES zeno_transport PkgConfig::ENET PkgConfig::SODIUM)
