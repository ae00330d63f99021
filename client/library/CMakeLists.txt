zeno_library(zeno_client
  client.c controls.c kinds.c map_queries.c queries.c receive.c tuning.c update.c
  maps/casts.c maps/map_store.c output/output.c timing/clock.c timing/tick_rules.c
  session/join.c session/map_loading.c session/messages.c session/session.c
  prediction/attribution.c prediction/divergence.c prediction/input.c prediction/local_player.c prediction/prediction.c
  entities/store.c prediction/actions.c prediction/step.c
  maps/markers.c
  prediction/foresight.c prediction/knockbacks.c
  entities/trail.c game_queries.c
  view/arrows.c view/course.c view/flight.c view/interpolation.c view/movers.c view/remotes.c)
if(EMSCRIPTEN)
  target_sources(zeno_client PRIVATE platform/platform_browser.c)
else()
  target_sources(zeno_client PRIVATE platform/background_${ZENO_PLATFORM}.c platform/platform.c step_loading.c)
endif()
target_include_directories(zeno_client PUBLIC ${PROJECT_SOURCE_DIR}/client/include ${PROJECT_SOURCE_DIR}/shared/include)
target_link_libraries(zeno_client PRIVATE zeno_recording zeno_transport_connecting zeno_wire PkgConfig::SODIUM Threads::Threads m)
target_link_libraries(zeno_client PRIVATE zeno_step)
# Also for the programs that have these objects within them.
target_compile_definitions(zeno_client PUBLIC ZENO_BUILDING_CLIENT)
