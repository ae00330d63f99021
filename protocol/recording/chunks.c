#include "recording/chunks.h"

#include "base/min_max.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct chunk_header {
    char tag[4];
    uint32_t size;
    uint32_t payload_checksum;
    uint32_t checksum; /* of the fields above, so that a damaged size does not pass for a file that is cut short */
} chunk_header;

_Static_assert(sizeof(chunk_header) == ZENO_CHUNK_HEADER_SIZE, "a header has no padding");

static const uint8_t SIGNATURE[8] = {0x89, 'Z', 'R', 'E', 'C', '\r', '\n', 0x1A};

static const char *const TAGS[ZENO_CHUNK_UNKNOWN] = {
    [ZENO_CHUNK_HEADING] = "HEAD", [ZENO_CHUNK_MAP] = "ZMAP",  [ZENO_CHUNK_STEPS] = "STEP",
    [ZENO_CHUNK_VIEW] = "VIEW",    [ZENO_CHUNK_GAME] = "GAME", [ZENO_CHUNK_GAME_KEYFRAME] = "GKEY",
    [ZENO_CHUNK_END] = "DONE",
};

static uint32_t checksum_of(const void *bytes, size_t size)
{
    static const uint8_t key[crypto_shorthash_siphash24_KEYBYTES] = {0};
    uint8_t hash[crypto_shorthash_siphash24_BYTES];
    crypto_shorthash_siphash24(hash, size > 0 ? bytes : key, size, key);
    uint32_t checksum;
    memcpy(&checksum, hash, sizeof checksum);
    return checksum;
}

void zeno_recording_write_start(uint8_t start[ZENO_RECORDING_START_SIZE])
{
    const uint32_t version = ZENO_RECORDING_FORMAT_VERSION;
    memcpy(start, SIGNATURE, sizeof SIGNATURE);
    memcpy(start + sizeof SIGNATURE, &version, sizeof version);
}

void zeno_code_heading(zeno_stream *stream, zeno_recording_header *heading)
{
    heading->simulation_version = zeno_code_bits(stream, heading->simulation_version, 32);
    heading->tick_rate = zeno_code_bits(stream, heading->tick_rate, 32);
    heading->started_unix_seconds = (int64_t)zeno_code_word(stream, (uint64_t)heading->started_unix_seconds);
    zeno_code_text(stream, heading->release, sizeof heading->release);
    zeno_code_text(stream, heading->server_name, sizeof heading->server_name);
    zeno_stream_require(stream, heading->tick_rate > 0);
}

void zeno_chunk_write_header(zeno_chunk_type type, const uint8_t *payload, size_t size,
                             uint8_t header[ZENO_CHUNK_HEADER_SIZE])
{
    chunk_header fields = {.size = (uint32_t)size, .payload_checksum = checksum_of(payload, size)};
    memcpy(fields.tag, TAGS[type], sizeof fields.tag);
    fields.checksum = checksum_of(&fields, offsetof(chunk_header, checksum));
    memcpy(header, &fields, sizeof fields);
}

static size_t read_source(const zeno_chunk_reader *reader, void *bytes, size_t size)
{
    const zeno_chunk_source *source = &reader->source;
    if (source->file != NULL)
        return size > 0 ? fread(bytes, 1, size, source->file) : 0;
    size_t got = ZENO_MIN(size, source->size - (size_t)reader->next_offset);
    if (got > 0)
        memcpy(bytes, source->bytes + reader->next_offset, got);
    return got;
}

static zeno_chunk_outcome read_bytes(zeno_chunk_reader *reader, void *bytes, size_t size, zeno_error *error)
{
    size_t got = read_source(reader, bytes, size);
    reader->next_offset += got;
    if (got == size)
        return ZENO_CHUNK_READ;
    if (reader->source.file != NULL && ferror(reader->source.file)) {
        zeno_fail(error, "cannot read byte %" PRIu64 ": %s", reader->next_offset, strerror(errno));
        return ZENO_CHUNK_DAMAGED;
    }
    zeno_fail(error, "the recording is cut short at byte %" PRIu64, reader->next_offset);
    return ZENO_CHUNK_CUT_SHORT;
}

static zeno_chunk_outcome damaged(const zeno_chunk_reader *reader, const char *what, zeno_error *error)
{
    zeno_fail(error, "the recording is damaged: the chunk at byte %" PRIu64 " %s", reader->offset, what);
    return ZENO_CHUNK_DAMAGED;
}

static bool make_room(zeno_chunk_reader *reader)
{
    if (reader->size <= reader->capacity)
        return true;
    free(reader->payload);
    reader->payload = malloc(reader->size);
    reader->capacity = reader->payload != NULL ? reader->size : 0;
    return reader->payload != NULL;
}

static zeno_chunk_outcome read_chunk(zeno_chunk_reader *reader, zeno_chunk_type unchecked, zeno_error *error)
{
    reader->offset = reader->next_offset;
    chunk_header header;
    zeno_chunk_outcome outcome = read_bytes(reader, &header, sizeof header, error);
    if (outcome != ZENO_CHUNK_READ)
        return outcome;
    if (header.checksum != checksum_of(&header, offsetof(chunk_header, checksum)))
        return damaged(reader, "has a header that does not match its checksum", error);

    reader->type = ZENO_CHUNK_HEADING;
    while (reader->type < ZENO_CHUNK_UNKNOWN && memcmp(TAGS[reader->type], header.tag, sizeof header.tag) != 0)
        reader->type++;
    reader->size = header.size;
    if (reader->size > ZENO_CHUNK_MOST_BYTES || !make_room(reader))
        return damaged(reader, "is too large to read", error);
    outcome = read_bytes(reader, reader->payload, reader->size, error);
    if (outcome == ZENO_CHUNK_READ && reader->type != unchecked &&
        header.payload_checksum != checksum_of(reader->payload, reader->size))
        return damaged(reader, "does not match its checksum", error);
    return outcome;
}

zeno_chunk_outcome zeno_chunk_read_next(zeno_chunk_reader *reader, zeno_chunk_type unwanted, zeno_error *error)
{
    zeno_chunk_outcome outcome;
    do
        outcome = read_chunk(reader, unwanted, error);
    while (outcome == ZENO_CHUNK_READ && (reader->type == unwanted || reader->type == ZENO_CHUNK_UNKNOWN));
    if (outcome != ZENO_CHUNK_READ || reader->type != ZENO_CHUNK_END)
        return outcome;
    if (read_source(reader, &(uint8_t){0}, 1) > 0)
        return damaged(reader, "ends the recording, but more follows it", error);
    return ZENO_CHUNK_FINISHED;
}

bool zeno_chunk_read_at(zeno_chunk_reader *reader, uint64_t offset, zeno_error *error)
{
    if (reader->source.file != NULL && fseeko(reader->source.file, (off_t)offset, SEEK_SET) != 0)
        return zeno_fail(error, "cannot go back to byte %" PRIu64 ": %s", offset, strerror(errno));
    reader->next_offset = offset;
    return read_chunk(reader, ZENO_CHUNK_UNKNOWN, error) == ZENO_CHUNK_READ;
}

uint8_t *zeno_chunk_take_payload(zeno_chunk_reader *reader)
{
    uint8_t *payload = reader->payload;
    reader->payload = NULL;
    reader->capacity = 0;
    return payload;
}

bool zeno_chunk_fail_malformed_at(uint64_t offset, zeno_error *error)
{
    return zeno_fail(error, "the recording is damaged: the chunk at byte %" PRIu64 " is malformed", offset);
}

bool zeno_chunk_fail_malformed(const zeno_chunk_reader *reader, zeno_error *error)
{
    return zeno_chunk_fail_malformed_at(reader->offset, error);
}

static bool read_start(zeno_chunk_reader *reader, zeno_error *error)
{
    uint8_t start[ZENO_RECORDING_START_SIZE];
    zeno_chunk_outcome outcome = read_bytes(reader, start, sizeof start, error);
    size_t known = reader->next_offset < sizeof SIGNATURE ? (size_t)reader->next_offset : sizeof SIGNATURE;
    if (outcome == ZENO_CHUNK_CUT_SHORT && known == 0)
        return zeno_fail(error, "the file is empty");
    if (memcmp(start, SIGNATURE, known) != 0)
        return zeno_fail(error, "this is not a Zeno recording: it does not start as a .zrec file does");
    if (outcome != ZENO_CHUNK_READ)
        return false;
    uint32_t version;
    memcpy(&version, start + sizeof SIGNATURE, sizeof version);
    if (version != ZENO_RECORDING_FORMAT_VERSION)
        return zeno_fail(error, "the recording has format version %u; this program reads version %d", version,
                         ZENO_RECORDING_FORMAT_VERSION);
    return true;
}

bool zeno_chunk_reader_open(zeno_chunk_reader *reader, zeno_chunk_source source, zeno_recording_header *heading,
                            zeno_error *error)
{
    *reader = (zeno_chunk_reader){.source = source};
    *heading = (zeno_recording_header){0};
    if (!read_start(reader, error) || read_chunk(reader, ZENO_CHUNK_UNKNOWN, error) != ZENO_CHUNK_READ)
        return false;
    /* A later release may add to the end of a heading. */
    zeno_stream stream = zeno_stream_reader(reader->payload, reader->size);
    zeno_code_heading(&stream, heading);
    return (reader->type == ZENO_CHUNK_HEADING && !stream.failed) || zeno_chunk_fail_malformed(reader, error);
}

void zeno_chunk_reader_close(zeno_chunk_reader *reader)
{
    if (reader->source.file != NULL)
        fclose(reader->source.file);
    free(reader->payload);
    *reader = (zeno_chunk_reader){0};
}
