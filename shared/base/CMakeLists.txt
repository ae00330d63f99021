zeno_library(zeno_base error.c file.c float_mode.c histogram.c log.c log_limit.c nearest_word.c shared_library.c text.c
  timer_queue.c clock_${ZENO_PLATFORM}.c file_system_${ZENO_PLATFORM}.c locale_scope_${ZENO_PLATFORM}.c thread_${ZENO_PLATFORM}.c)
target_link_libraries(zeno_base PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS} m)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(zeno_base PRIVATE library_loader_linux.c)
else()
  target_sources(zeno_base PRIVATE library_loader_${ZENO_PLATFORM}.c)
endif()

if(WIN32)
  target_sources(zeno_base PRIVATE path_windows.c)
  # locale_scope_windows.c says why.
  target_link_options(zeno_base INTERFACE LINKER:--wrap=localeconv,--undefined=__wrap_localeconv)
endif()
