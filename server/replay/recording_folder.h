/* Tells a server's own recordings from all else in a folder, and removes the oldest of them.
 *
 * A recording in a folder says which run made it, and under what file name. While it lasts, a run holds a lock on the
 * byte of the folder that has its number. */
#ifndef ZENO_REPLAY_RECORDING_FOLDER_H
#define ZENO_REPLAY_RECORDING_FOLDER_H

#include "base/log.h"
#include "recording/chunks.h"

/* Follows the heading, in its chunk. */
typedef struct zeno_recording_origin {
    uint64_t run;  /* the Unix time of its start, in nanoseconds */
    uint32_t part; /* counts the run's files from 0 */
    char file_name[48];
} zeno_recording_origin;

void zeno_code_origin(zeno_stream *stream, zeno_recording_origin *origin);

/* Returns a descriptor that keeps other servers off the run's files until it is closed, or -1 with errno set. */
int zeno_recording_folder_claim(const char *folder, uint64_t run);

/* Removes the oldest of the server's finished recordings until the rest have at most `most_bytes`. `current` is that of
 * the file that is being written, or is about to be. */
void zeno_recording_folder_trim(const char *folder, const char *server_name, const zeno_recording_origin *current,
                                uint64_t most_bytes, const zeno_logger *logger);

#endif
