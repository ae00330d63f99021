#include "host/parts/parts.h"
#include "replay/recorder.h"
#include "replay/recording_file.h"

#include <unistd.h>

static bool open_recording(zeno_server *server, zeno_error *error)
{
    if (server->settings.record[0] == '\0')
        return true;
    time_t now = time(NULL);
    zeno_recording_file file;
    if (!zeno_recording_file_create(&file, server->settings.record, now, error)) {
        if (file.disk_is_full)
            zeno_log(&server->logger, ZENO_LOG_ERROR, "%s; the match goes unrecorded", error->message);
        return file.disk_is_full;
    }
    zeno_recorder_options options = {
        .descriptor = file.descriptor,
        .path = file.path,
        .server_name = server->settings.name,
        .started_unix_seconds = now,
        .most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES,
        .logger = server->logger,
    };
    server->recorder = zeno_recorder_create(&options, error);
    if (server->recorder == NULL) {
        unlink(file.path);
        return false;
    }
    server->playing.observer = zeno_recorder_observer(server->recorder);
    return true;
}

static bool announce_recording(zeno_server *server, zeno_error *error)
{
    (void)error;
    if (server->recorder != NULL)
        zeno_log(&server->logger, ZENO_LOG_INFO, "recording to %s", zeno_recorder_path(server->recorder));
    return true;
}

/* A server that failed to start leaves no file in the way of the next try. */
static void close_recording(zeno_server *server)
{
    if (server->recorder == NULL)
        return;
    if (zeno_recorder_ticks(server->recorder) == 0)
        unlink(zeno_recorder_path(server->recorder));
    zeno_recorder_close(server->recorder);
}

const zeno_server_part ZENO_RECORDER_PART = {
    .prepare = open_recording,
    .start = announce_recording,
    .close = close_recording,
};
