/* Records a match as its observer. The tick's thread only encodes, and hands over a chunk every half second. If the
 * disk fails or falls behind, the recorder logs why and stops; the match goes on, and what was written can be replayed.
 * A recorder that splits its recording tries again with the next file. */
#ifndef ZENO_REPLAY_RECORDER_H
#define ZENO_REPLAY_RECORDER_H

#include "base/log.h"
#include "match/simulation/observer.h"

enum {
    ZENO_RECORDER_MOST_WAITING_BYTES = 64 << 20
};

typedef struct zeno_recorder zeno_recorder;

typedef struct zeno_recorder_options {
    int descriptor;   /* of an empty file; the recorder takes it, even when it cannot be created */
    const char *path; /* for the log; these two are copied */
    const char *server_name;
    int64_t started_unix_seconds;
    size_t most_waiting_bytes;
    zeno_logger logger;

    /* Optional, and copied: the file's folder, with a slash at its end. The rest need it, and are 0 for none. */
    const char *folder;
    double split_seconds;
    uint64_t split_bytes;
    uint64_t limit_bytes;
} zeno_recorder_options;

zeno_recorder *zeno_recorder_create(const zeno_recorder_options *options, zeno_error *error);
zeno_observer zeno_recorder_observer(zeno_recorder *recorder);

/* Just after a tick: ends the file, and starts another from the same world. Needs a folder. */
void zeno_recorder_split(zeno_recorder *recorder, const zeno_world *world);

/* False while it has stopped. The path is that of the first file. */
bool zeno_recorder_is_recording(const zeno_recorder *recorder);
const char *zeno_recorder_path(const zeno_recorder *recorder);
uint64_t zeno_recorder_ticks(const zeno_recorder *recorder);

/* Finishes the file. Call it once the match has ticked for the last time. */
void zeno_recorder_close(zeno_recorder *recorder);

#endif
