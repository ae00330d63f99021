#include "replay/fixture.h"

#include <fcntl.h>
#include <stdlib.h>

static fixture the_fixture;

static void keep_line(void *context, zeno_log_level level, const char *line)
{
    fixture *set = context;
    snprintf(set->latest_log_line, sizeof set->latest_log_line, "%s", line);
    set->errors_logged += level == ZENO_LOG_ERROR;
}

static void note_tick(void *recorder, const zeno_world *world, const zeno_input *inputs)
{
    fixture *set = &the_fixture;
    cr_assert_lt(world->tick, FIXTURE_MOST_TICKS);
    fixture_note *note = &set->notes[world->tick];
    *note = (fixture_note){
        .hash = zeno_world_hash(world), .player_count = world->present_count, .arrow_count = world->flying_count};
    if (world->flying_count > 0)
        note->oldest_arrow = world->arrows[world->flying[0]].position;
    memcpy(note->players, world->players, sizeof note->players);

    static zeno_input told[ZENO_MOST_PLAYER_IDS];
    memcpy(told, inputs, world->player_capacity * sizeof *inputs);
    if (set->tamper != NULL)
        set->tamper(world, told);
    zeno_recorder_observer(recorder).stepped(recorder, world, told);
}

fixture *fixture_start_on(rig_options options, int descriptor, size_t most_waiting_bytes)
{
    fixture *set = memset(&the_fixture, 0, sizeof the_fixture);
    cr_assert_geq(descriptor, 0);
    zeno_error error;
    set->recorder = zeno_recorder_create(&(zeno_recorder_options){.descriptor = descriptor,
                                                                  .path = RECORDING,
                                                                  .server_name = "The studio",
                                                                  .started_unix_seconds = 1700000000,
                                                                  .most_waiting_bytes = most_waiting_bytes,
                                                                  .logger = {keep_line, set}},
                                         &error);
    cr_assert_not_null(set->recorder, "%s", error.message);
    options.observer = zeno_recorder_observer(set->recorder);
    options.observer.stepped = note_tick;
    set->step = options.step;
    set->rig = rig_create(&options);
    return set;
}

fixture *fixture_start(rig_options options)
{
    return fixture_start_on(options, creat(RECORDING, 0600), ZENO_RECORDER_MOST_WAITING_BYTES);
}

void fixture_finish(fixture *set)
{
    set->counters = *zeno_match_count(set->rig->match);
    rig_destroy(set->rig);
    zeno_recorder_close(set->recorder);
}

rig_options fixture_with_bots(uint32_t count)
{
    rig_options options = rig_default_options();
    options.settings.bots = count;
    return options;
}

void fixture_play_eventful_match(fixture *set)
{
    rig *rig = set->rig;
    zeno_error error;
    rig_player *players[3];
    for (size_t i = 0; i < 3; i++) {
        players[i] = rig_join(rig, (zeno_link_conditions){.latency_ms = 80, .jitter_ms = 20, .loss_percent = 5});
        rig_give_brain(players[i], ZENO_BEHAVIOR_BRAWL);
    }
    rig_run(rig, 3);
    zeno_rules rules = rig->world->rules;
    rules.movement.speed = 7;
    rules.match.health = 20;
    cr_assert(zeno_match_change_rules(rig->match, &rules, &error), "%s", error.message);
    zeno_client_leave(players[0]->client);
    rig_run(rig, 3);
    cr_assert(zeno_match_set_time_scale(rig->match, 0.5f, &error));
    cr_assert(zeno_match_kick(rig->match, rig_id(players[1]), "enough", &error));
    rig_run(rig, 1);
    rig_change_map(rig, rig_floor_with(&(zeno_box){.center = {0, 0, 20}, .size = {30, 2, 4}}, 1));
    rig_give_brain(rig_join(rig, (zeno_link_conditions){0}), ZENO_BEHAVIOR_BRAWL);
    rig_run(rig, 3);
    rig_change_map(rig, rig_floor_with(&(zeno_box){.center = {0, 0, 20}, .size = {30, 2, 4}}, 1));
    rig_run(rig, 3);
}

zeno_file fixture_read(const char *path)
{
    zeno_error error;
    zeno_file file;
    cr_assert(zeno_file_read(path, 1 << 28, &file, &error), "%s", error.message);
    return file;
}

void fixture_write(const char *path, const void *bytes, size_t size)
{
    remove(path);
    FILE *file = fopen(path, "wb");
    cr_assert(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

zeno_verification fixture_verify(const char *path)
{
    return zeno_verify_recording(fopen(path, "rb"), NULL, NULL, NULL);
}

zeno_replay *fixture_open(const char *path)
{
    zeno_replay_error error;
    zeno_replay *replay = zeno_replay_open(path, &error);
    cr_assert_not_null(replay, "%s", error.message);
    return replay;
}

static void compare_world(void *context, const zeno_world *world)
{
    const fixture *set = context;
    if (world->tick > 0 && zeno_world_hash(world) != set->notes[world->tick].hash)
        cr_assert_fail("tick %ld differs", (long)world->tick);
}

void fixture_expect_same_match(fixture *set)
{
    zeno_verification result = zeno_verify_recording(fopen(RECORDING, "rb"), set->step, compare_world, set);
    cr_expect_eq(result.outcome, ZENO_VERIFY_VERIFIED, "%s", result.why.message);
    cr_expect_eq(result.ticks, set->counters.ticks);
    cr_expect_eq(set->errors_logged, 0, "%s", set->latest_log_line);
}

size_t fixture_payload_size(zeno_file file, size_t chunk)
{
    uint32_t size;
    memcpy(&size, file.bytes + chunk + 4, sizeof size);
    return size;
}

size_t fixture_find_chunk(zeno_file file, const char *tag, size_t index)
{
    for (size_t at = ZENO_RECORDING_START_SIZE; at < file.size;
         at += ZENO_CHUNK_HEADER_SIZE + fixture_payload_size(file, at))
        if ((tag == NULL || memcmp(file.bytes + at, tag, 4) == 0) && index-- == 0)
            return at;
    return 0;
}

void fixture_reseal(zeno_file file, size_t chunk, zeno_chunk_type type)
{
    uint8_t *header = (uint8_t *)file.bytes + chunk;
    zeno_chunk_write_header(type, header + ZENO_CHUNK_HEADER_SIZE, fixture_payload_size(file, chunk), header);
}
