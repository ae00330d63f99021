zeno_library(zeno_tick_schedule stall_watch.c tick_schedule.c)
target_link_libraries(zeno_tick_schedule PUBLIC zeno_base)

zeno_program(zeno-server check.c configuration.c invitation.c main.c serve.c server_report.c simulate.c tick_loop.c
                         tick_meter.c)
target_link_libraries(zeno-server PRIVATE zeno_match zeno_mode zeno_scenario zeno_formats zeno_transport zeno_program
                                          zeno_tick_schedule PkgConfig::LIBUV)
