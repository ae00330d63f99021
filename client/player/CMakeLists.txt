# The flags and the report that zeno-bots has too.
zeno_library(zeno_client_run credentials.c report.c run_flags.c totals.c)
target_link_libraries(zeno_client_run PUBLIC zeno_client zeno_scenario zeno_program PRIVATE PkgConfig::SODIUM)

zeno_program(zeno-client main.c map_cache.c play.c script_player.c trace_events.c view_trace.c)
target_link_libraries(zeno-client PRIVATE zeno_client_run zeno_scenario)
if(TARGET zeno_viewer)
  target_sources(zeno-client PRIVATE windowed.c)
  target_link_libraries(zeno-client PRIVATE zeno_viewer)
  target_compile_definitions(zeno-client PRIVATE ZENO_HAS_WINDOW)
  if(ZENO_SANITIZE MATCHES "address")
    target_sources(zeno-client PRIVATE ${PROJECT_SOURCE_DIR}/shared/program/foreign_leaks.c)
  endif()
endif()
