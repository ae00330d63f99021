#include "host/parts/parts.h"
#include "replay/recorder.h"
#include "replay/recording_file.h"

#include <string.h>
#include <unistd.h>

static uint64_t bytes_of(float megabytes)
{
    return (uint64_t)ceil((double)megabytes * 1e6);
}

static bool open_recording(zeno_server *server, zeno_error *error)
{
    const zeno_settings *settings = &server->settings;
    if (settings->record[0] == '\0')
        return true;
    bool splits = settings->record_split_seconds > 0.0f || settings->record_split_megabytes > 0.0f;
    if ((splits || settings->record_limit_megabytes > 0.0f) && !zeno_recording_target_is_folder(settings->record))
        return zeno_fail(error, "record is %s; to split or limit recordings it must be a folder, or end in /",
                         settings->record);
    time_t now = time(NULL);
    zeno_recording_file file;
    if (!zeno_recording_file_create(&file, settings->record, now, error)) {
        if (file.disk_is_full)
            zeno_log(&server->logger, ZENO_LOG_ERROR, "%s; the match goes unrecorded%s", error->message,
                     splits ? " until there is room" : "");
        if (!file.disk_is_full || !splits)
            return file.disk_is_full;
        memcpy(file.path, file.folder, sizeof file.path);
    }
    zeno_recorder_options options = {
        .descriptor = file.descriptor,
        .path = file.path,
        .server_name = server->settings.name,
        .started_unix_seconds = now,
        .most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES,
        .logger = server->logger,
        .folder = file.folder,
        .split_seconds = (double)settings->record_split_seconds,
        .split_bytes = bytes_of(settings->record_split_megabytes),
        .limit_bytes = bytes_of(settings->record_limit_megabytes),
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
