#include "replay/split_match.h"

#include "replay/recording_file.h"
#include "replay/verifier.h"
#include "zeno/replay.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>

enum {
    MOST_TICKS = 6000
};

typedef struct tick_note {
    uint64_t hash;
    uint32_t players, entities;
    int32_t vars[ZENO_STEP_VARS]; /* player 0's */
    int32_t shots, actions;       /* less those that were shown */
    uint32_t times_verified;
} tick_note;

static split_match match;
static const zeno_step *step;
static tick_note notes[MOST_TICKS];
static zeno_tick last_tick;

static void keep_error(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    match.errors_logged += level == ZENO_LOG_ERROR;
    if (level == ZENO_LOG_ERROR)
        snprintf(match.latest_error, sizeof match.latest_error, "%s", line);
}

static void note_tick(void *recorder, const zeno_world *world, const zeno_input *inputs)
{
    cr_assert_lt(world->tick, MOST_TICKS);
    last_tick = world->tick;
    tick_note *note = &notes[world->tick];
    *note = (tick_note){.hash = zeno_world_hash(world), .players = world->present_count};
    memcpy(note->vars, world->players[0].body.vars, sizeof note->vars);
    for (uint32_t i = 0; i < world->entities->limit; i++)
        note->entities += world->entities->slots[i].present && !world->entities->slots[i].state.disabled;
    for (uint32_t i = 0; i < world->event_count; i++) {
        note->shots += world->events[i].type == ZENO_EVENT_ARROW_FIRED;
        note->actions += world->events[i].type == ZENO_EVENT_ACTION;
    }
    zeno_recorder_observer(recorder).stepped(recorder, world, inputs);
    if (zeno_random_chance(&match.random, match.chance))
        zeno_recorder_split(recorder, world);
}

split_match *split_match_start(rig_options *options, zeno_recorder_options recording)
{
    zeno_error error;
    zeno_recording_file file;
    cr_assert(zeno_recording_file_create(&file, SPLIT_FOLDER, time(NULL), &error), "%s", error.message);
    recording.descriptor = file.descriptor;
    recording.path = file.path;
    recording.folder = file.folder;
    recording.server_name = "Zeno server";
    recording.most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES;
    recording.logger = (zeno_logger){keep_error, NULL};
    match = (split_match){.recorder = zeno_recorder_create(&recording, &error), .random = {options->seed}};
    cr_assert_not_null(match.recorder, "%s", error.message);
    options->observer = zeno_recorder_observer(match.recorder);
    options->observer.stepped = note_tick;
    step = options->step;
    return &match;
}

void split_match_finish(const rig *rig)
{
    zeno_recorder_split(match.recorder, rig->world);
    zeno_recorder_close(match.recorder);
}

static void count_what_is_under_way(const zeno_world *world)
{
    bool rewinds = false;
    bool effects = false;
    for (uint32_t i = 0; i < world->flying_count; i++)
        rewinds |= world->arrows[world->flying[i]].rewind > 0;
    for (uint32_t i = 0; i < world->timeline.effect_count; i++)
        effects |= world->timeline.effects[i].end > world->tick;
    match.with_arrows += world->flying_count > 0;
    match.with_rewinds += rewinds;
    match.with_effects += effects;
    match.with_riders += world->players[0].body.character.mount != ZENO_NO_ENTITY;
    match.with_bubbles += world->entities->bubble_count > 0;
    match.with_vars += memcmp(world->players[0].body.vars, (int32_t[ZENO_STEP_VARS]){0}, sizeof notes->vars) != 0;
}

static void compare_world(void *has_begun, const zeno_world *world)
{
    if (world->tick > 0 && zeno_world_hash(world) != notes[world->tick].hash)
        cr_assert_fail("tick %ld differs", (long)world->tick);
    if (*(bool *)has_begun)
        notes[world->tick].times_verified++;
    else
        count_what_is_under_way(world);
    *(bool *)has_begun = true;
}

static void expect_shown(const zeno_replay *replay, zeno_tick tick)
{
    cr_assert_eq((zeno_tick)zeno_replay_get_status(replay).tick, tick);
    if (tick == 0)
        return;
    cr_assert_eq(zeno_replay_get_players(replay, NULL, 0), notes[tick].players);
    cr_assert_eq(zeno_replay_get_entities(replay, NULL, 0), notes[tick].entities);
    zeno_client_player_details details = {.size = sizeof details};
    if (zeno_replay_get_details(replay, 0, &details))
        cr_assert_arr_eq(details.vars, notes[tick].vars, sizeof notes->vars);
}

static void play_file(const char *path, const zeno_verification *verified)
{
    zeno_replay_error error;
    zeno_replay *replay = zeno_replay_open(path, &error);
    cr_assert_not_null(replay, "%s", error.message);
    expect_shown(replay, verified->last_tick - (zeno_tick)verified->ticks);
    for (uint64_t i = 0; i < verified->ticks; i++) {
        zeno_replay_advance(replay, 1.0 / verified->heading.tick_rate);
        for (zeno_client_event event; zeno_replay_next_event(replay, &event);)
            notes[event.tick].shots -= event.type == ZENO_CLIENT_EVENT_ARROW_FIRED;
        for (zeno_game_event event = {.size = sizeof event}; zeno_replay_next_game_event(replay, &event);)
            notes[event.tick].actions -= event.type == ZENO_GAME_EVENT_ACTION;
    }
    expect_shown(replay, verified->last_tick);
    cr_assert_str_empty(zeno_replay_get_status(replay).problem);
    zeno_replay_close(replay);
}

size_t split_match_expect_whole(zeno_tick first_tick)
{
    glob_t files;
    cr_assert_eq(glob(SPLIT_FOLDER "*", 0, NULL, &files), 0);
    size_t count = files.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        bool has_begun = false;
        const char *path = files.gl_pathv[i];
        zeno_verification result = zeno_verify_recording(fopen(path, "rb"), step, compare_world, &has_begun);
        cr_assert_eq(result.outcome, ZENO_VERIFY_VERIFIED, "%s: %s", path, result.why.message);
        play_file(path, &result);
    }
    globfree(&files);
    for (zeno_tick tick = first_tick; tick <= last_tick; tick++)
        if (notes[tick].times_verified != 1 || notes[tick].shots != 0 || notes[tick].actions != 0)
            cr_assert_fail("tick %ld is in %u files, with %d shots and %d actions unshown", (long)tick,
                           notes[tick].times_verified, notes[tick].shots, notes[tick].actions);
    return count;
}
