/* A rig whose match is recorded in the test's scratch folder, and that notes what really happened on each tick. */
#ifndef ZENO_TESTS_STUDIO_H
#define ZENO_TESTS_STUDIO_H

#include "base/file.h"
#include "end_to_end/process.h"
#include "replay/recorder.h"
#include "replay/verifier.h"
#include "rig/rig.h"
#include "zeno/replay.h"

#define RECORDING "match.zrec"

enum {
    STUDIO_MOST_TICKS = 6000,
    STUDIO_NOTED_PLAYERS = 4,
};

typedef struct studio_note {
    uint64_t hash;
    uint32_t player_count;
    uint32_t arrow_count;
    zeno_position oldest_arrow;
    zeno_player players[STUDIO_NOTED_PLAYERS];
} studio_note;

typedef struct studio {
    rig *rig;
    zeno_recorder *recorder;
    char latest_log_line[512];
    uint32_t errors_logged;

    /* Optional: may change what the recorder is told of a tick's inputs. */
    void (*tamper)(const zeno_world *world, zeno_input *inputs);

    zeno_match_counters counters;         /* once it has finished */
    studio_note notes[STUDIO_MOST_TICKS]; /* by tick */
} studio;

/* There is one studio to a test, and each of these starts it afresh. The first records in RECORDING. */
studio *studio_start(rig_options options);
studio *studio_start_on(rig_options options, int descriptor, size_t most_waiting_bytes);
void studio_finish(studio *set);

rig_options studio_with_bots(uint32_t count);

/* Clients on bad links join and leave among the bots, and the rules, the time scale and the map all change. */
void studio_play_eventful_match(studio *set);

/* The caller frees the bytes. */
zeno_file studio_read(const char *path);
void studio_write(const char *path, const void *bytes, size_t size);
zeno_verification studio_verify(const char *path);
zeno_replay *studio_open(const char *path);

/* Expects the recording to verify, and each of its worlds to have the full hash that the match's had. */
void studio_expect_same_match(studio *set);

/* Where the chunk starts that is `index`th among those with the tag, or among all for NULL; 0 if there is none. */
size_t studio_find_chunk(zeno_file file, const char *tag, size_t index);
size_t studio_payload_size(zeno_file file, size_t chunk);

/* Gives a changed chunk the checksums that it now needs. */
void studio_reseal(zeno_file file, size_t chunk, zeno_chunk_type type);

#endif
