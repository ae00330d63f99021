#include "map/map_file.h"
#include "replay/fixture.h"
#include "replay/moving_game.h"
#include "replay/split_match.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(split, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

Test(split, an_eventful_match_may_be_split_at_any_ticks)
{
    static fixture set;
    rig_options options = fixture_with_bots(8);
    options.seed = 7;
    split_match *match = split_match_start(&options, (zeno_recorder_options){0});
    match->chance = 0.1;
    set.rig = rig_create(&options);
    cr_assert(zeno_match_command(set.rig->match,
                                 &(zeno_command){ZENO_COMMAND_TIME_EFFECT, 0, ZENO_NO_PLAYER, .number = FREEZE}));
    fixture_play_eventful_match(&set);
    split_match_finish(set.rig);
    cr_expect_geq(split_match_expect_whole(1), 50);
    cr_expect(match->with_arrows > 0 && match->with_rewinds > 0 && match->with_effects > 0, "%u, %u, %u",
              match->with_arrows, match->with_rewinds, match->with_effects);
    rig_destroy(set.rig);
}

Test(split, riders_movers_and_bubbles_are_carried_over)
{
    zeno_error error;
    scratch_write("map.json", MOVING_MAP);
    rig_options options = fixture_with_bots(MOVING_RIDERS + 1);
    options.mode = &MOVING_MODE;
    options.map = zeno_map_load("map.json", &error);
    options.settings.rules.skills[STOP].radius = 3;
    split_match *match = split_match_start(&options, (zeno_recorder_options){0});
    match->chance = 0.1;
    rig *rig = rig_create(&options);
    rig_run_to_tick(rig, 70);
    cr_assert(zeno_match_command(rig->match, &(zeno_command){ZENO_COMMAND_FIRE, ZENO_NO_PLAYER, ZENO_NO_PLAYER, DIRECT,
                                                             .vector = {0, 2, -10}, .position = {0, 2, -40}}));
    cr_assert(
        zeno_match_command(rig->match, &(zeno_command){ZENO_COMMAND_TIME_EFFECT, 0, ZENO_NO_PLAYER, .number = STOP}));
    rig_run_to_tick(rig, 400);
    split_match_finish(rig);
    split_match_expect_whole(1);
    cr_expect(match->with_arrows > 0 && match->with_riders > 0 && match->with_bubbles > 0);
    rig_destroy(rig);
}

static void record(zeno_recorder_options recording, zeno_tick ticks)
{
    rig_options options = fixture_with_bots(8);
    split_match *match = split_match_start(&options, recording);
    rig *rig = rig_create(&options);
    rig_run_to_tick(rig, ticks);
    split_match_finish(rig);
    rig_destroy(rig);
    cr_expect_eq(match->errors_logged, 0, "%s", match->latest_error);
}

/* The caller frees the list. */
static glob_t list_files(void)
{
    glob_t files = {0};
    glob(SPLIT_FOLDER "*", 0, NULL, &files);
    return files;
}

static uint64_t size_of(const char *path)
{
    struct stat status;
    cr_assert_eq(lstat(path, &status), 0, "%s is gone", path);
    return (uint64_t)status.st_size;
}

Test(split, ten_seconds_make_five_files_of_two)
{
    record((zeno_recorder_options){.split_seconds = 2}, 600);
    cr_expect_eq(split_match_expect_whole(1), 5);
}

Test(split, a_state_that_was_tampered_with_is_refused_or_is_safe_to_step)
{
    record((zeno_recorder_options){.split_seconds = 3}, 190);
    glob_t files = list_files();
    zeno_file file = fixture_read(files.gl_pathv[1]);
    size_t chunk = fixture_find_chunk(file, "STEP", 0);
    zeno_random random = {3};
    uint32_t outcomes[ZENO_VERIFY_UNREADABLE + 1] = {0};
    for (int round = 0; round < 300; round++) {
        /* The players, the match and the arrows come first. */
        uint8_t *byte = (uint8_t *)file.bytes + chunk + ZENO_CHUNK_HEADER_SIZE + zeno_random_below(&random, 2000);
        uint8_t bit = (uint8_t)(1U << zeno_random_below(&random, 8));
        *byte ^= bit;
        fixture_reseal(file, chunk, ZENO_CHUNK_STEPS);
        outcomes[zeno_verify_recording(fmemopen(file.bytes, file.size, "rb"), NULL, NULL, NULL).outcome]++;
        *byte ^= bit;
    }
    cr_expect(outcomes[ZENO_VERIFY_DIFFERS] > 0 && outcomes[ZENO_VERIFY_UNREADABLE] > 0);
    free(file.bytes);
    globfree(&files);
}

Test(split, a_file_ends_soon_after_it_has_its_size)
{
    record((zeno_recorder_options){.split_bytes = 50000}, 1500);
    size_t count = split_match_expect_whole(1);
    cr_expect_geq(count, 3);
    glob_t files = list_files();
    size_t small = 0;
    for (size_t i = 0; i < count; i++) {
        small += size_of(files.gl_pathv[i]) < 50000;
        cr_expect_lt(size_of(files.gl_pathv[i]), 100000);
    }
    cr_expect_leq(small, 1);
    globfree(&files);
}

Test(split, the_limit_keeps_the_newest_and_removes_those_of_earlier_runs_too)
{
    record((zeno_recorder_options){.split_seconds = 1}, 180);
    record((zeno_recorder_options){.split_seconds = 1, .limit_bytes = 150000}, 600);
    glob_t files = list_files();
    uint64_t bytes = 0;
    for (size_t i = 0; i < files.gl_pathc; i++)
        bytes += size_of(files.gl_pathv[i]);
    cr_expect(bytes > 100000 && bytes <= 150000, "%lu bytes", bytes);
    split_match_expect_whole(601 - 60 * (zeno_tick)files.gl_pathc);
    globfree(&files);
}

Test(split, the_limit_removes_nothing_else)
{
    record((zeno_recorder_options){.split_seconds = 1}, 120);
    glob_t own = list_files();
    cr_assert_eq(own.gl_pathc, 2);
    const char *copy = SPLIT_FOLDER "2020-01-01T00-00-00Z.zrec";
    const char *text = SPLIT_FOLDER "2020-01-01T00-00-01Z.zrec";
    const char *fifo = SPLIT_FOLDER "2020-01-01T00-00-02Z.zrec";
    cr_assert(rename(own.gl_pathv[0], copy) == 0 && mkfifo(fifo, 0600) == 0);
    cr_assert(rename(own.gl_pathv[1], "kept.zrec") == 0 && symlink("../kept.zrec", own.gl_pathv[1]) == 0);
    scratch_write(text, "not a recording");
    RUN(0, SERVER, "--record", SPLIT_FOLDER, "--set", "name=Another", "--duration", "0.2");

    record((zeno_recorder_options){.split_seconds = 1, .limit_bytes = 1}, 180);
    cr_expect_eq(scratch_count_files(SPLIT_FOLDER), 5);
    cr_expect(size_of(copy) > 0 && size_of(text) > 0 && size_of(own.gl_pathv[1]) > 0 && size_of("kept.zrec") > 0);
    globfree(&own);
}

static void play_until(const split_match *match, rig *rig, uint32_t errors)
{
    while (match->errors_logged < errors) {
        rig_run(rig, 0.5);
        usleep(50000);
    }
}

Test(split, a_failed_open_and_a_failed_write_are_logged_and_a_later_file_goes_on)
{
    rig_options options = fixture_with_bots(4);
    split_match *match = split_match_start(&options, (zeno_recorder_options){.split_seconds = 1});
    rig *rig = rig_create(&options);
    cr_assert_eq(rename("recordings", "earlier"), 0);
    cr_assert_eq(symlink("/dev/null", "recordings"), 0);
    play_until(match, rig, 1);
    expect_text(match->latest_error, "the recording stopped: cannot record to " SPLIT_FOLDER);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}) == 0 && remove("recordings") == 0);
    while (strstr(match->latest_error, "File too large") == NULL)
        play_until(match, rig, match->errors_logged + 1);
    setrlimit(RLIMIT_FSIZE, &usual);

    zeno_tick first_tick = (rig->world->tick / 60 + 1) * 60 + 1;
    rig_run_to_tick(rig, first_tick + 100);
    split_match_finish(rig);
    split_match_expect_whole(first_tick);
    rig_destroy(rig);
}

Test(split, a_real_server_keeps_off_the_files_of_one_that_runs_and_removes_them_afterwards)
{
    process first = LISTENING(SERVER, "--bots", "4", "--record", SPLIT_FOLDER, "--set", "record_split_seconds=0.2");
    while (scratch_count_files(SPLIT_FOLDER) < 3)
        usleep(20000);
    const char *const limited[] = {SERVER,       "--record", SPLIT_FOLDER, "--set", "record_limit_megabytes=0.000001",
                                   "--duration", "0.2",      NULL};
    process second = process_start(limited);
    cr_expect_null(strstr(process_finish(&second, 0).messages, "removed"));
    process_stop(&first);

    glob_t files = list_files();
    cr_expect_geq(files.gl_pathc, 4);
    for (size_t i = 0; i < 4; i++)
        cr_expect_null(strstr(RUN(0, "zeno-server", "replay", files.gl_pathv[i]).messages, "cut short"));
    globfree(&files);

    process third = process_start(limited);
    expect_text(process_finish(&third, 0).messages, "old recordings removed");
    cr_expect_eq(scratch_count_files(SPLIT_FOLDER), 1);
    expect_text(RUN(2, SERVER, "--record", RECORDING, "--set", "record_split_seconds=1").messages, "must be a folder");
}
