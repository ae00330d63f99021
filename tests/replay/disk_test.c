#include "replay/fixture.h"
#include "replay/recording_file.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

TestSuite(disk, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static void play_until_recording_stops(fixture *set)
{
    while (zeno_recorder_is_recording(set->recorder)) {
        rig_run(set->rig, 0.5);
        usleep(50000);
    }
    zeno_tick stopped_at = set->rig->world->tick;
    rig_change_map(set->rig, rig_floor_with(NULL, 0));
    rig_join(set->rig, (zeno_link_conditions){0});
    rig_run_to_tick(set->rig, stopped_at + 120);
}

Test(disk, a_full_disk_is_logged_once_and_the_match_goes_on)
{
    fixture *set =
        fixture_start_on(fixture_with_bots(4), open("/dev/full", O_WRONLY), ZENO_RECORDER_MOST_WAITING_BYTES);
    play_until_recording_stops(set);
    fixture_finish(set);
    cr_expect_eq(set->errors_logged, 1);
    expect_text(set->latest_log_line, "the recording stopped: No space left on device");
}

static void *verify_pipe(void *context)
{
    static zeno_verification result;
    result = zeno_verify_recording(context, NULL, NULL, NULL);
    return &result;
}

/* A pipe that nobody reads stands for a disk that hangs. */
Test(disk, a_disk_that_hangs_holds_up_no_tick_and_only_so_much_waits_for_it)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    fixture *set = fixture_start_on(fixture_with_bots(40), ends[1], 100000);
    play_until_recording_stops(set);
    expect_text(set->latest_log_line, "the disk does not keep up");

    pthread_t reader;
    cr_assert_eq(pthread_create(&reader, NULL, verify_pipe, fdopen(ends[0], "rb")), 0);
    fixture_finish(set);
    void *outcome;
    pthread_join(reader, &outcome);
    const zeno_verification *result = outcome;
    cr_expect_eq(result->outcome, ZENO_VERIFY_CUT_SHORT, "%s", result->why.message);
    cr_expect_geq(result->ticks, 60);
}

Test(disk, recordings_begun_in_one_second_get_different_names)
{
    const char *const cases[][2] = {
        {"a/b/", "a/b/2023-11-14T22-13-20Z.zrec"},
        {"a/b", "a/b/2023-11-14T22-13-20Z_2.zrec"},
        {"a/b/", "a/b/2023-11-14T22-13-20Z_3.zrec"},
        {"a/c", "a/c"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        zeno_recording_file file;
        zeno_error error;
        cr_assert(zeno_recording_file_create(&file, cases[i][0], 1700000000, &error), "%s", error.message);
        cr_expect_str_eq(file.path, cases[i][1]);
        close(file.descriptor);
    }
}
