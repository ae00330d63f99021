zeno_suite(program
  SOURCES agenda_test.c flags_test.c json_writer_test.c output_file_test.c scratch_folder.c tick_schedule_test.c
  LIBRARIES zeno_agenda zeno_program zeno_tick_schedule)
