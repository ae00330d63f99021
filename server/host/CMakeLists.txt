zeno_library(zeno_tick_schedule loop/overload.c loop/stall_watch.c loop/tick_schedule.c)
target_link_libraries(zeno_tick_schedule PUBLIC zeno_base zeno_match m)

zeno_library(zeno_host server_main.c
  commands/check.c commands/join_command.c commands/replay.c commands/schema.c commands/serve.c
  commands/server_report.c commands/simulate.c
  config/configuration.c config/game_mode.c
  parts/access_part.c parts/admin_part.c parts/agones_part.c parts/map_change.c parts/mode_part.c
  parts/overload_part.c parts/parts.c parts/query_part.c parts/recorder_part.c parts/reload.c
  config/rereading.c parts/mode_change.c
  loop/tick_loop.c loop/tick_meter.c)
target_link_libraries(zeno_host PUBLIC zeno_mode zeno_step)
target_link_libraries(zeno_host PRIVATE zeno_access zeno_match zeno_scenario zeno_settings zeno_transport zeno_program
                                        zeno_tick_schedule PkgConfig::LIBUV PkgConfig::SODIUM)
target_link_libraries(zeno_host PRIVATE zeno_admin zeno_agones zeno_query zeno_recorder)
if(ZENO_BUILD_WEBRTC)
  target_sources(zeno_host PRIVATE parts/web_part.c)
  target_link_libraries(zeno_host PRIVATE zeno_web zeno_webrtc)
else()
  target_sources(zeno_host PRIVATE parts/web_part_absent.c)
endif()

zeno_program(zeno-server main.c)
target_link_libraries(zeno-server PRIVATE zeno_host)
