zeno_library(zeno_program clocks.c console.c flag_help.c flags.c json_writer.c output_file.c stop_request.c)
target_link_libraries(zeno_program PUBLIC zeno_base m PRIVATE zeno_formats)
