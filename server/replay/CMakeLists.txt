zeno_library(zeno_recorder
  chunk_buffer.c entity_capture.c file_writer.c game_track.c recorder.c recording_file.c recording_folder.c
  step_track.c verifier.c view_capture.c view_track.c write_queue.c)
target_link_libraries(zeno_recorder PUBLIC zeno_recording PRIVATE zeno_program Threads::Threads)
