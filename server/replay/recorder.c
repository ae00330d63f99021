#include "replay/recorder.h"

#include "base/text.h"
#include "replay/game_track.h"
#include "replay/step_track.h"
#include "replay/view_track.h"
#include "replay/write_queue.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNKS_PER_SECOND = 2,
    FRAMES_PER_SECOND = 30,
    RETRY_SECONDS = 60,
};

struct zeno_recorder {
    char path[PATH_MAX];
    char place[PATH_MAX]; /* for the log: the path, or the folder once there are more files */
    zeno_logger logger;
    zeno_write_queue *queue;
    bool stopped;
    double split_seconds;
    uint64_t split_bytes;
    zeno_tick file_tick;           /* the last before this file's first */
    uint64_t file_bytes;           /* without maps */
    uint64_t opening_bytes;        /* those of the state that the file starts with */
    zeno_payload *map;             /* kept, so that no split has to copy it */
    zeno_recording_header heading; /* its tick rate is 0 until the first world begins */
    uint8_t map_hash[ZENO_MAP_HASH_SIZE];
    zeno_tick tick;
    zeno_tick cut_tick;
    uint64_t ticks;
    uint64_t entity_revision; /* the world's, when its changes were last collected */
    zeno_entity_changes changes;
    zeno_step_track steps;
    zeno_view_track view;
    zeno_game_track game;
};

static void stop(zeno_recorder *recorder, const zeno_error *why)
{
    recorder->stopped = true;
    zeno_log(&recorder->logger, ZENO_LOG_ERROR, "the recording stopped: %s; what is in %s can be replayed",
             why->message, recorder->place);
}

/* A recorder that has stopped still follows the match, so that it can start another file. */
static void add_payload(zeno_recorder *recorder, zeno_chunk_type type, zeno_payload *payload)
{
    zeno_error error;
    if (!recorder->stopped && !zeno_write_queue_add(recorder->queue, type, payload, &error))
        stop(recorder, &error);
}

static void add_chunk(zeno_recorder *recorder, zeno_chunk_type type, const void *bytes, size_t size)
{
    zeno_payload *payload = zeno_payload_copy(bytes, size);
    add_payload(recorder, type, payload);
    zeno_payload_release(payload);
}

static void add_stream(zeno_recorder *recorder, zeno_chunk_type type, zeno_stream chunk)
{
    if (chunk.failed && !recorder->stopped)
        stop(recorder, &(zeno_error){"out of memory for a chunk"});
    add_chunk(recorder, type, chunk.target, zeno_stream_size(&chunk));
    recorder->file_bytes += ZENO_CHUNK_HEADER_SIZE + zeno_stream_size(&chunk);
}

/* Events that no frame has followed yet wait for the next chunk. */
static void cut_chunks(zeno_recorder *recorder)
{
    if (recorder->steps.buffer.position_bits > 0)
        add_stream(recorder, ZENO_CHUNK_STEPS, zeno_step_track_cut(&recorder->steps));
    if (recorder->game.buffer.position_bits > 0)
        add_stream(recorder, ZENO_CHUNK_GAME, zeno_game_track_cut(&recorder->game));
    if (zeno_game_track_needs_keyframe(&recorder->game))
        add_stream(recorder, ZENO_CHUNK_GAME_KEYFRAME, zeno_game_track_cut_keyframe(&recorder->game));
    if (recorder->view.frame_count > 0)
        add_stream(recorder, ZENO_CHUNK_VIEW, zeno_view_track_cut(&recorder->view));
    recorder->cut_tick = recorder->tick;
    recorder->stopped |= !zeno_write_queue_poll(recorder->queue);
}

/* The world's list misses what changed between two ticks, and then every slot is looked at. */
static const zeno_entity_changes *collect_changes(zeno_recorder *recorder, const zeno_entities *entities)
{
    bool are_listed = recorder->entity_revision >= entities->listed_from;
    recorder->changes.count = 0;
    for (uint32_t i = 0; i < (are_listed ? entities->changed_count : entities->limit); i++) {
        uint16_t index = are_listed ? entities->changed[i] : (uint16_t)i;
        if (entities->slots[index].revision <= recorder->entity_revision)
            continue;
        recorder->changes.indices[recorder->changes.count++] = index;
        zeno_game_track_note_entity(&recorder->game, index);
    }
    recorder->entity_revision = entities->revision;
    return &recorder->changes;
}

static void add_frame(zeno_recorder *recorder, const zeno_world *world)
{
    zeno_view_track_add_frame(&recorder->view, world);
    zeno_game_track_add_frame(&recorder->game, world);
}

static void on_began(void *context, const zeno_world *world, const zeno_map *map)
{
    zeno_recorder *recorder = context;
    recorder->entity_revision = 0;
    const zeno_entity_changes *changes = collect_changes(recorder, world->entities);
    zeno_game_track_begin_world(&recorder->game);
    if (recorder->heading.tick_rate == 0) {
        recorder->tick = recorder->cut_tick = recorder->file_tick = recorder->game.tick = world->tick;
        recorder->heading.tick_rate = world->rules.tick_rate;
        add_chunk(recorder, ZENO_CHUNK_HEADING, &recorder->heading, sizeof recorder->heading);
        add_frame(recorder, world);
        recorder->game.tick++;
    } else {
        cut_chunks(recorder);
    }
    if (memcmp(recorder->map_hash, map->hash, sizeof map->hash) != 0) {
        zeno_payload_release(recorder->map);
        recorder->map = zeno_payload_copy(map->bytes, map->size);
        add_payload(recorder, ZENO_CHUNK_MAP, recorder->map);
    }
    memcpy(recorder->map_hash, map->hash, sizeof map->hash);
    zeno_step_track_add_world(&recorder->steps, world, changes);
}

static void on_joined(void *context, zeno_player_id id, const char *name)
{
    zeno_recorder *recorder = context;
    zeno_view_roster *roster = &recorder->view.roster;
    zeno_text_copy_plain(roster->names[id], sizeof roster->names[id], name);
    roster->generations[id]++;
    zeno_step_track_add_player(&recorder->steps, ZENO_STEP_JOIN, id);
    zeno_view_track_add_match_event(&recorder->view, ZENO_EVENT_JOIN, recorder->tick + 1, id);
}

static void on_left(void *context, zeno_player_id id)
{
    zeno_recorder *recorder = context;
    zeno_step_track_add_player(&recorder->steps, ZENO_STEP_LEAVE, id);
    zeno_view_track_add_match_event(&recorder->view, ZENO_EVENT_LEAVE, recorder->tick + 1, id);
    zeno_game_track_add_status(&recorder->game, id, "");
}

static void on_rules(void *context, const zeno_rules *rules)
{
    zeno_recorder *recorder = context;
    zeno_step_track_add_rules(&recorder->steps, rules);
    zeno_view_track_add_match_event(&recorder->view, ZENO_EVENT_RULES, recorder->tick + 1, ZENO_NO_PLAYER);
}

static void on_status(void *context, zeno_player_id to, const char *text)
{
    zeno_recorder *recorder = context;
    zeno_game_track_add_status(&recorder->game, to, text);
}

static void on_said(void *context, zeno_player_id from, const char *name, const char *text)
{
    zeno_recorder *recorder = context;
    zeno_game_track_add_chat(&recorder->game, from, name, text);
}

static void on_stepping(void *context, const zeno_world *world)
{
    zeno_recorder *recorder = context;
    if (recorder->entity_revision != world->entities->revision)
        zeno_step_track_add_entities(&recorder->steps, world, collect_changes(recorder, world->entities));
}

/* Both files have a frame of this tick, so that nothing between two frames is left out. Its events are the first's. */
void zeno_recorder_split(zeno_recorder *recorder, const zeno_world *world)
{
    if (recorder->file_tick == world->tick)
        return;
    recorder->game.tick = world->tick;
    if (recorder->view.span.last != world->tick)
        add_frame(recorder, world);
    cut_chunks(recorder);
    add_chunk(recorder, ZENO_CHUNK_END, NULL, 0);

    char *name = strrchr(recorder->place, '/');
    if (name != NULL)
        name[1] = '\0';
    recorder->stopped = recorder->view.buffer.failed = false;
    recorder->heading.started_unix_seconds = time(NULL);
    add_chunk(recorder, ZENO_CHUNK_HEADING, &recorder->heading, sizeof recorder->heading);
    add_payload(recorder, ZENO_CHUNK_MAP, recorder->map);
    recorder->entity_revision = 0;
    zeno_step_track_restart(&recorder->steps, world, collect_changes(recorder, world->entities));
    zeno_game_track_restart(&recorder->game);
    add_frame(recorder, world);
    recorder->game.tick++;
    recorder->file_tick = world->tick;
    recorder->file_bytes = 0;
    recorder->opening_bytes = zeno_stream_size(&recorder->steps.buffer) + zeno_stream_size(&recorder->game.buffer);
}

static bool is_split_due(const zeno_recorder *recorder)
{
    double seconds = (double)(recorder->tick - recorder->file_tick) / recorder->heading.tick_rate;
    bool by_time = recorder->split_seconds > 0.0;
    bool by_size = recorder->split_bytes > 0;
    return (by_time && seconds >= recorder->split_seconds) ||
           (by_size && recorder->file_bytes >= recorder->opening_bytes + recorder->split_bytes) ||
           ((by_time || by_size) && recorder->stopped && seconds >= RETRY_SECONDS);
}

static void on_stepped(void *context, const zeno_world *world, const zeno_input *inputs)
{
    zeno_recorder *recorder = context;
    recorder->tick = world->tick;
    recorder->ticks++;
    zeno_step_track_add_tick(&recorder->steps, world, inputs, collect_changes(recorder, world->entities));
    zeno_view_track_add_events(&recorder->view, world);
    zeno_game_track_add_actions(&recorder->game, world);

    uint32_t tick_rate = world->rules.tick_rate;
    if ((world->tick - recorder->view.span.last + 1) * FRAMES_PER_SECOND > tick_rate) {
        add_frame(recorder, world);
        if ((world->tick - recorder->cut_tick) * CHUNKS_PER_SECOND >= tick_rate)
            cut_chunks(recorder);
    }
    recorder->game.tick = world->tick + 1;
    if (is_split_due(recorder))
        zeno_recorder_split(recorder, world);
}

static void release(zeno_recorder *recorder)
{
    if (recorder == NULL)
        return;
    zeno_payload_release(recorder->map);
    zeno_view_track_release(&recorder->view);
    free(recorder->game.buffer.target);
    free(recorder->steps.buffer.target);
    free(recorder);
}

zeno_recorder *zeno_recorder_create(const zeno_recorder_options *options, zeno_error *error)
{
    zeno_file_writer writer = {
        .file.descriptor = options->descriptor, .limit_bytes = options->limit_bytes, .logger = options->logger};
    snprintf(writer.file.path, sizeof writer.file.path, "%s", options->path);
    snprintf(writer.file.folder, sizeof writer.file.folder, "%s", options->folder != NULL ? options->folder : "");
    zeno_recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder != NULL && zeno_chunk_buffer_init(&recorder->steps.buffer) &&
        zeno_chunk_buffer_init(&recorder->game.buffer) && zeno_view_track_init(&recorder->view)) {
        recorder->queue = zeno_write_queue_create(&writer, options->most_waiting_bytes, error);
    } else {
        close(options->descriptor);
        zeno_fail(error, "out of memory for recording");
    }
    if (recorder == NULL || recorder->queue == NULL) {
        release(recorder);
        return NULL;
    }
    snprintf(recorder->path, sizeof recorder->path, "%s", options->path);
    snprintf(recorder->place, sizeof recorder->place, "%s", options->path);
    recorder->logger = options->logger;
    recorder->split_seconds = options->split_seconds;
    recorder->split_bytes = options->split_bytes;
    recorder->heading = (zeno_recording_header){.simulation_version = ZENO_SIMULATION_VERSION,
                                                .started_unix_seconds = options->started_unix_seconds,
                                                .release = ZENO_VERSION};
    zeno_text_copy_plain(recorder->heading.server_name, sizeof recorder->heading.server_name, options->server_name);
    return recorder;
}

zeno_observer zeno_recorder_observer(zeno_recorder *recorder)
{
    return (zeno_observer){.context = recorder,
                           .began = on_began,
                           .joined = on_joined,
                           .left = on_left,
                           .rules_changed = on_rules,
                           .stepping = on_stepping,
                           .status = on_status,
                           .said = on_said,
                           .stepped = on_stepped};
}

bool zeno_recorder_is_recording(const zeno_recorder *recorder)
{
    return !recorder->stopped;
}

const char *zeno_recorder_path(const zeno_recorder *recorder)
{
    return recorder->path;
}

uint64_t zeno_recorder_ticks(const zeno_recorder *recorder)
{
    return recorder->ticks;
}

void zeno_recorder_close(zeno_recorder *recorder)
{
    /* The writer removes a later file that gets no frame. */
    if (recorder->ticks == 0 || recorder->tick > recorder->file_tick)
        cut_chunks(recorder);
    add_chunk(recorder, ZENO_CHUNK_END, NULL, 0);
    if (zeno_write_queue_close(recorder->queue) && !recorder->stopped && recorder->ticks > 0)
        zeno_log(&recorder->logger, ZENO_LOG_INFO, "recorded %" PRIu64 " ticks in %s", recorder->ticks,
                 recorder->place);
    release(recorder);
}
