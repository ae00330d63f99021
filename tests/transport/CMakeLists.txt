zeno_suite(transport
  SOURCES rig.c interference_test.c limits_test.c promises_test.c udp_test.c
          several_addresses_test.c shared_enet_test.c socket_buffers_test.c
  LIBRARIES zeno_transport PkgConfig::ENET PkgConfig::SODIUM)

if(ZENO_BUILD_WEBRTC)
  target_sources(test-transport PRIVATE webrtc/wall_clock.c)
  target_link_libraries(test-transport PRIVATE zeno_webrtc PkgConfig::OPENSSL)
  target_compile_definitions(test-transport PRIVATE RIG_HAS_WEBRTC)
endif()
