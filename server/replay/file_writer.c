#include "replay/file_writer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void fail(zeno_file_writer *writer, int failure)
{
    if (!writer->has_failed)
        zeno_log(&writer->logger, ZENO_LOG_ERROR, "the recording stopped: %s; what is in %s can be replayed",
                 strerror(failure), writer->file.path);
    writer->has_failed = true;
}

static void write_all(zeno_file_writer *writer, const uint8_t *bytes, size_t size)
{
    while (size > 0 && !writer->has_failed) {
        ssize_t written = write(writer->file.descriptor, bytes, size);
        if (written <= 0) {
            fail(writer, written < 0 ? errno : EIO);
            return;
        }
        bytes += written;
        size -= (size_t)written;
    }
}

static void write_chunk(zeno_file_writer *writer, zeno_chunk_type type, const uint8_t *payload, size_t size)
{
    uint8_t header[ZENO_CHUNK_HEADER_SIZE];
    zeno_chunk_write_header(type, payload, size, header);
    write_all(writer, header, sizeof header);
    write_all(writer, payload, size);
}

/* A later file with nothing to show goes, or a full disk would collect one for each attempt. */
static void finish_file(zeno_file_writer *writer)
{
    if (writer->file.descriptor < 0)
        return;
    if (writer->origin.part > 0 && !writer->has_frames)
        unlink(writer->file.path);
    else if (fdatasync(writer->file.descriptor) != 0 && errno != EINVAL)
        fail(writer, errno);
    if (close(writer->file.descriptor) != 0)
        fail(writer, errno);
}

static void trim(zeno_file_writer *writer)
{
    if (writer->limit_bytes > 0)
        zeno_recording_folder_trim(writer->file.folder, writer->heading.server_name, &writer->origin,
                                   writer->limit_bytes, &writer->logger);
}

static void open_next_file(zeno_file_writer *writer)
{
    finish_file(writer);
    writer->origin.part++;
    writer->has_frames = false;
    trim(writer);

    zeno_error error;
    zeno_recording_file next;
    writer->has_failed =
        !zeno_recording_file_create(&next, writer->file.folder, writer->heading.started_unix_seconds, &error);
    writer->file = next;
    if (writer->has_failed)
        zeno_log(&writer->logger, ZENO_LOG_ERROR, "the recording stopped: %s", error.message);
    else
        zeno_log(&writer->logger, ZENO_LOG_INFO, "recording to %s", next.path);
}

/* For each file, because the folder may have been made anew. */
static bool claim_folder(zeno_file_writer *writer)
{
    int claim = zeno_recording_folder_claim(writer->file.folder, writer->origin.run);
    if (claim < 0 && writer->limit_bytes > 0)
        zeno_log(&writer->logger, ZENO_LOG_ERROR, "cannot lock %s: %s; the limit will not remove %s",
                 writer->file.folder, strerror(errno), writer->file.path);
    if (claim < 0)
        return false;
    if (writer->claim >= 0)
        close(writer->claim);
    writer->claim = claim;
    return true;
}

static void write_heading(zeno_file_writer *writer)
{
    uint8_t start[ZENO_RECORDING_START_SIZE];
    zeno_recording_write_start(start);
    write_all(writer, start, sizeof start);

    uint8_t bytes[ZENO_HEADING_MOST_BYTES + sizeof writer->origin];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_heading(&stream, &writer->heading);
    /* Without an origin, no server ever removes the file. */
    if (writer->file.folder[0] != '\0' && claim_folder(writer)) {
        snprintf(writer->origin.file_name, sizeof writer->origin.file_name, "%s", strrchr(writer->file.path, '/') + 1);
        zeno_code_origin(&stream, &writer->origin);
    }
    write_chunk(writer, ZENO_CHUNK_HEADING, bytes, zeno_stream_size(&stream));
}

void zeno_file_writer_init(zeno_file_writer *writer)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    writer->origin.run = (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
    writer->claim = -1;
    writer->has_failed = writer->file.descriptor < 0;
}

void zeno_file_writer_add(zeno_file_writer *writer, zeno_chunk_type type, const uint8_t *payload, size_t size)
{
    if (type == ZENO_CHUNK_HEADING) {
        bool is_first = writer->heading.tick_rate == 0;
        memcpy(&writer->heading, payload, sizeof writer->heading);
        if (!is_first)
            open_next_file(writer);
        if (!writer->has_failed)
            write_heading(writer);
        return;
    }
    write_chunk(writer, type, payload, size);
    if (type != ZENO_CHUNK_VIEW || writer->has_frames || writer->has_failed)
        return;
    writer->has_frames = true;
    if (writer->origin.part == 0)
        trim(writer);
}

void zeno_file_writer_close(zeno_file_writer *writer)
{
    finish_file(writer);
    if (writer->claim >= 0)
        close(writer->claim);
}
