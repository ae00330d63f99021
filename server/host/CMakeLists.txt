zeno_library(zeno_tick_schedule overload.c stall_watch.c tick_schedule.c)
target_link_libraries(zeno_tick_schedule PUBLIC zeno_base zeno_match m)

zeno_library(zeno_host
  access_part.c
  admin_part.c
  agones_part.c
  check.c
  configuration.c
  game_mode.c
  invitation.c
  map_change.c
  mode_part.c
  overload_part.c
  parts.c
  query_part.c
  recorder_part.c
  reload.c
  replay.c
  schema.c
  serve.c
  server_main.c
  server_report.c
  simulate.c
  tick_loop.c
  tick_meter.c)
target_link_libraries(zeno_host PUBLIC zeno_mode)
target_link_libraries(zeno_host PRIVATE zeno_access zeno_match zeno_scenario zeno_settings zeno_transport zeno_program
                                        zeno_tick_schedule PkgConfig::LIBUV)
target_link_libraries(zeno_host PRIVATE zeno_admin zeno_recorder)

zeno_program(zeno-server main.c)
target_link_libraries(zeno-server PRIVATE zeno_host)
