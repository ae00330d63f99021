/* A recording's frame: a signature, a version, and then chunks that each carry their own checksums. docs/replays.md
 * gives the layout. A reader trusts nothing, and tells a file that stops short from one that is damaged. */
#ifndef ZENO_RECORDING_CHUNKS_H
#define ZENO_RECORDING_CHUNKS_H

#include "base/error.h"
#include "wire/stream.h"

#include <stdio.h>

enum {
    ZENO_RECORDING_FORMAT_VERSION = 1,
    ZENO_RECORDING_START_SIZE = 12,
    ZENO_CHUNK_HEADER_SIZE = 16,
    ZENO_CHUNK_MOST_BYTES = 256 << 20,
    ZENO_HEADING_MOST_BYTES = 160,
};

typedef enum zeno_chunk_type {
    ZENO_CHUNK_HEADING,
    ZENO_CHUNK_MAP, /* a .zmap file, which holds until the next */
    ZENO_CHUNK_STEPS,
    ZENO_CHUNK_VIEW,
    ZENO_CHUNK_GAME,
    ZENO_CHUNK_GAME_KEYFRAME, /* every row, against zeros; only seeking reads it */
    ZENO_CHUNK_END,
    ZENO_CHUNK_UNKNOWN, /* from a later release; to be skipped */
} zeno_chunk_type;

typedef struct zeno_recording_header {
    uint32_t simulation_version;
    uint32_t tick_rate;
    int64_t started_unix_seconds;
    char release[32];
    char server_name[64];
} zeno_recording_header;

void zeno_recording_write_start(uint8_t start[ZENO_RECORDING_START_SIZE]);
void zeno_code_heading(zeno_stream *stream, zeno_recording_header *heading);
void zeno_chunk_write_header(zeno_chunk_type type, const uint8_t *payload, size_t size,
                             uint8_t header[ZENO_CHUNK_HEADER_SIZE]);

typedef enum zeno_chunk_outcome {
    ZENO_CHUNK_READ,
    ZENO_CHUNK_FINISHED,  /* the recording ends as it should */
    ZENO_CHUNK_CUT_SHORT, /* all before it is good */
    ZENO_CHUNK_DAMAGED,
} zeno_chunk_outcome;

/* A file, or else bytes that outlive the reader. */
typedef struct zeno_chunk_source {
    FILE *file;
    const uint8_t *bytes;
    size_t size;
} zeno_chunk_source;

typedef struct zeno_chunk_reader {
    zeno_chunk_source source;
    uint64_t next_offset;

    /* The latest chunk. */
    zeno_chunk_type type;
    uint64_t offset;
    uint8_t *payload;
    size_t size;
    size_t capacity;
} zeno_chunk_reader;

/* Reads as far as the heading. The reader takes the file, and must be closed whether or not this fails. */
bool zeno_chunk_reader_open(zeno_chunk_reader *reader, zeno_chunk_source source, zeno_recording_header *heading,
                            zeno_error *error);
void zeno_chunk_reader_close(zeno_chunk_reader *reader);

/* Passes over chunks of the `unwanted` type without checking their payload. The last two outcomes set the error. */
zeno_chunk_outcome zeno_chunk_read_next(zeno_chunk_reader *reader, zeno_chunk_type unwanted, zeno_error *error);

/* Reads again a chunk that was read before. */
bool zeno_chunk_read_at(zeno_chunk_reader *reader, uint64_t offset, zeno_error *error);

/* The caller frees it, and may read other chunks meanwhile. */
uint8_t *zeno_chunk_take_payload(zeno_chunk_reader *reader);

/* For a latest chunk whose checksum is right and whose content is not. Returns false. */
bool zeno_chunk_fail_malformed(const zeno_chunk_reader *reader, zeno_error *error);
bool zeno_chunk_fail_malformed_at(uint64_t offset, zeno_error *error);

#endif
