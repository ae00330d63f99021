zeno_suite(program
  SOURCES flags_test.c json_writer_test.c output_file_test.c scratch_folder.c tick_schedule_test.c
          timer_queue_test.c
  LIBRARIES zeno_program zeno_tick_schedule)
