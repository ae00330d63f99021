zeno_library(zeno_program clocks.c console.c flag_help.c flags.c log_queue.c output_file.c
                          resources.c start_up.c stop_request.c threads.c)
target_link_libraries(zeno_program PUBLIC zeno_base m Threads::Threads zeno_json)
