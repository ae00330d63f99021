#include "replay/fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(recording_server, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static void await_ticks(uint64_t ticks)
{
    for (int poll = 0; fixture_verify(RECORDING).ticks < ticks; poll++) {
        cr_assert_lt(poll, 600, "the recording does not grow");
        usleep(100000);
    }
}

Test(recording_server, a_match_over_udp_verifies_and_traces_every_tick)
{
    process server = LISTENING(SERVER, "--bots", "2", "--record", RECORDING, "--report", "report.json");
    RUN(0, BOTS(server.address), "--count", "4", "--behavior", "brawl", "--duration", "2", "--loss", "5");
    expect_text(process_stop(&server).messages, "ticks in " RECORDING);

    outcome replayed = RUN(0, "zeno-server", "replay", RECORDING, "--trace");
    cr_expect_null(strstr(replayed.messages, "cut short"));
    size_t lines = 0;
    for (const char *end = replayed.data; (end = strchr(end, '\n')) != NULL; end++)
        lines++;
    const char *reported = strstr(scratch_read("report.json"), "\"ticks\":");
    cr_expect_eq(lines, 1 + strtoul(reported + strlen("\"ticks\":"), NULL, 10));
    expect_text(replayed.data, "{\"id\": 5,");
}

Test(recording_server, a_killed_server_leaves_a_recording_that_verifies_and_plays)
{
    process server = LISTENING(SERVER, "--bots", "8", "--record", RECORDING);
    await_ticks(90);
    kill(server.id, SIGKILL);
    waitpid(server.id, NULL, 0);
    const char *messages = RUN(0, "zeno-server", "replay", RECORDING).messages;
    expect_text(messages, "verified");
    expect_text(messages, "cut short");
    zeno_replay *replay = fixture_open(RECORDING);
    cr_expect_geq(zeno_replay_get_status(replay).length_seconds, 1);
    zeno_replay_close(replay);
}

/* What a kill would lose is what has not reached the file while the match stands still. */
Test(recording_server, less_than_a_second_is_ever_held_back)
{
    const uint32_t tick_rates[] = {10, 60, 240};
    for (size_t i = 0; i < 3; i++) {
        rig_options options = rig_default_options();
        options.settings.rules.tick_rate = tick_rates[i];
        fixture *set = fixture_start(options);
        for (int round = 0; round < 5; round++) {
            rig_run(set->rig, 0.77);
            await_ticks((uint64_t)set->rig->world->tick - tick_rates[i] * 6 / 10);
        }
        fixture_finish(set);
    }
}

Test(recording_server, a_file_that_can_grow_no_more_stops_the_recording_and_not_the_server)
{
    process server = LISTENING(SERVER, "--bots", "16", "--record", RECORDING);
    await_ticks(30);
    zeno_file so_far = fixture_read(RECORDING);
    free(so_far.bytes);
    cr_assert_eq(prlimit(server.id, RLIMIT_FSIZE, &(struct rlimit){so_far.size + 1000, so_far.size + 1000}, NULL), 0);
    process_await(&server, "the recording stopped: File too large");
    RUN(0, BOTS(server.address), "--count", "1", "--duration", "1");
    process_stop(&server);
    expect_text(RUN(0, "zeno-server", "replay", RECORDING).messages, "cut short");
}

Test(recording_server, a_file_that_exists_is_left_alone)
{
    scratch_write("precious", "keep me");
    cr_assert_eq(symlink("elsewhere", "link"), 0);
    expect_text(RUN(2, SERVER, "--record", "precious").messages, "precious exists");
    expect_text(RUN(2, SERVER, "--record", "link").messages, "link exists");
    expect_text(RUN(2, SERVER, "--record", "absent/match.zrec").messages, "cannot record to absent/match.zrec");
    expect_text(RUN(2, SERVER, "--record", "precious/").messages, "Not a directory");
    cr_expect_str_eq(scratch_read("precious"), "keep me");
}

Test(recording_server, a_server_that_restarts_with_a_folder_keeps_each_recording)
{
    for (int run = 0; run < 3; run++)
        RUN(0, "ZENO_RECORD=recordings/", SERVER, "--duration", "0.2");
    cr_expect_eq(scratch_count_files("recordings"), 3);
}

Test(recording_server, a_server_that_cannot_start_leaves_no_file)
{
    RUN(1, SERVER, "--port", strchr(silent_address(), ':') + 1, "--record", RECORDING);
    cr_expect_neq(access(RECORDING, F_OK), 0);
}
