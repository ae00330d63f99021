zeno_library(zeno_base error.c file.c histogram.c locale_scope.c log.c log_limit.c nearest_word.c text.c timer_queue.c
  shared_library.c thread_${ZENO_PLATFORM}.c)
target_link_libraries(zeno_base PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
