zeno_library(zeno_recorder portrayal.c recorder.c recording_file.c spool.c step_track.c tape.c
                          verifier.c view_track.c)
target_link_libraries(zeno_recorder PUBLIC zeno_recording PRIVATE zeno_program Threads::Threads)
