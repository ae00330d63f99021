/* Puts a run's chunks into its files. Each heading after the first starts a new file. After a failure nothing more goes
 * into that file, so it is always a recording's start. Every call may wait for the disk. */
#ifndef ZENO_REPLAY_FILE_WRITER_H
#define ZENO_REPLAY_FILE_WRITER_H

#include "replay/recording_file.h"
#include "replay/recording_folder.h"

typedef struct zeno_file_writer {
    zeno_recording_file file; /* at first, the one that the caller made, or failed to make for a full disk */
    uint64_t limit_bytes;     /* 0 for none */
    zeno_logger logger;

    zeno_recording_header heading;
    zeno_recording_origin origin;
    int claim;
    bool has_failed;
    bool has_frames;
} zeno_file_writer;

/* The caller has set the first three members, and zeroed the rest. */
void zeno_file_writer_init(zeno_file_writer *writer);

/* A heading's payload is a zeno_recording_header. */
void zeno_file_writer_add(zeno_file_writer *writer, zeno_chunk_type type, const uint8_t *payload, size_t size);
void zeno_file_writer_close(zeno_file_writer *writer);

#endif
