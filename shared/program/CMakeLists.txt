zeno_library(zeno_program console.c flag_help.c flags.c output_file.c
                          clocks_${ZENO_PLATFORM}.c process_${ZENO_PLATFORM}.c)
target_link_libraries(zeno_program PUBLIC zeno_base m Threads::Threads zeno_json)

# For the server and its benchmarks.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(zeno_program PRIVATE log_queue.c resources.c threads.c)
endif()
