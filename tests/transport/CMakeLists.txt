zeno_suite(transport
  SOURCES rig.c interference_test.c limits_test.c promises_test.c udp_test.c
          several_addresses_test.c shared_enet_test.c socket_buffers_test.c
  LIBRARIES zeno_transport PkgConfig::ENET PkgConfig::SODIUM)

if(ZENO_BUILD_WEBRTC)
  target_sources(test-transport PRIVATE
    webrtc/association_test.c webrtc/listener_test.c webrtc/relay.c webrtc/strangers_test.c webrtc/wall_clock.c)
  target_link_libraries(test-transport PRIVATE zeno_webrtc)
  target_compile_definitions(test-transport PRIVATE RIG_HAS_WEBRTC)
endif()
