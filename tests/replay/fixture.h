/* A rig whose match is recorded in the test's scratch folder, and that notes what really happened on each tick. */
#ifndef ZENO_TESTS_REPLAY_FIXTURE_H
#define ZENO_TESTS_REPLAY_FIXTURE_H

#include "base/file.h"
#include "end_to_end/process.h"
#include "replay/recorder.h"
#include "replay/verifier.h"
#include "rig/rig.h"
#include "zeno/replay.h"

#define RECORDING "match.zrec"

enum {
    FIXTURE_MOST_TICKS = 6000,
    FIXTURE_NOTED_PLAYERS = 4,
};

typedef struct fixture_note {
    uint64_t hash;
    uint32_t player_count;
    uint32_t arrow_count;
    zeno_position oldest_arrow;
    zeno_player players[FIXTURE_NOTED_PLAYERS];
} fixture_note;

typedef struct fixture {
    rig *rig;
    zeno_recorder *recorder;
    const zeno_step *step;
    char latest_log_line[512];
    uint32_t errors_logged;

    /* Optional: may change what the recorder is told of a tick's inputs. */
    void (*tamper)(const zeno_world *world, zeno_input *inputs);

    zeno_match_counters counters;           /* once it has finished */
    fixture_note notes[FIXTURE_MOST_TICKS]; /* by tick */
} fixture;

/* There is one fixture to a test, and each of these starts it afresh. The first records in RECORDING. */
fixture *fixture_start(rig_options options);
fixture *fixture_start_on(rig_options options, int descriptor, size_t most_waiting_bytes);
void fixture_finish(fixture *set);

rig_options fixture_with_bots(uint32_t count);

/* Clients on bad links join and leave among the bots, and the rules, the time scale and the map all change. */
void fixture_play_eventful_match(fixture *set);

/* The caller frees the bytes. */
zeno_file fixture_read(const char *path);
void fixture_write(const char *path, const void *bytes, size_t size);
zeno_verification fixture_verify(const char *path);
zeno_replay *fixture_open(const char *path);

/* Expects the recording to verify, and each of its worlds to have the full hash that the match's had. */
void fixture_expect_same_match(fixture *set);

/* Where the chunk starts that is `index`th among those with the tag, or among all for NULL; 0 if there is none. */
size_t fixture_find_chunk(zeno_file file, const char *tag, size_t index);
size_t fixture_payload_size(zeno_file file, size_t chunk);

/* Gives a changed chunk the checksums that it now needs. */
void fixture_reseal(zeno_file file, size_t chunk, zeno_chunk_type type);

#endif
