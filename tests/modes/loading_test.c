/* Modes in real servers. */
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zeno/mode.h>

#define LINKED_SERVER "../suites/linked-server", "--bind", "127.0.0.1", "--port", "0"

static const char HILL[] = MODE_FOLDER "/king_of_the_hill.so";
static const char HILL_CONFIG[] = EXAMPLE_FOLDER "/server.json";
static const char MISCHIEF[] = MODE_FOLDER "/mischief.so";
static const char TOUR[] = MODE_FOLDER "/tour.so";

TestSuite(loading, .init = scratch_enter, .fini = scratch_remove);

static void copy_start_of(const char *path, const char *copy, size_t most_bytes)
{
    static char bytes[1 << 22];
    FILE *from = fopen(path, "rb");
    FILE *to = fopen(copy, "wb");
    size_t size = fread(bytes, 1, most_bytes < sizeof bytes ? most_bytes : sizeof bytes, from);
    cr_assert_eq(fwrite(bytes, 1, size, to), size);
    fclose(from);
    fclose(to);
}

Test(loading, what_is_not_a_mode_of_a_known_version_is_refused_with_the_reason)
{
    scratch_write("mode.c", "int main(void) { return 0; }\n");
    copy_start_of(HILL, "short.so", 5000);
    cr_assert_eq(mkfifo("pipe.so", 0600), 0);
    char too_new[128];
    snprintf(too_new, sizeof too_new,
             "future.so: the mode has version %d of the mode interface, and this server has %d", ZENO_MODE_VERSION + 1,
             ZENO_MODE_VERSION);
    const char *const cases[][2] = {
        {"absent.so", "absent.so: cannot read the game mode: No such file"},
        {"libm.so.6", "libm.so.6: cannot read the game mode: No such file"},
        {".", "it is not a file"},
        {"pipe.so", "pipe.so: it is not a file"},
        {"mode.c", "mode.c: it is not a shared library"},
        {"short.so", "short.so: the file is cut short"},
        {MODE_FOLDER "/misnamed.so", "does not define zeno_mode_entry"},
        {MODE_FOLDER "/empty_handed.so", "zeno_mode_entry returned NULL"},
        {MODE_FOLDER "/unversioned.so", "unversioned.so: the mode's `version` is 0"},
        {MODE_FOLDER "/from_the_future.so", too_new},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_text(RUN(2, SERVER, "--mode", cases[i][0]).messages, cases[i][1]);
}

Test(loading, a_bad_config_or_an_unfit_map_is_refused_by_the_server_and_by_check)
{
    copy_start_of(HILL, "hill.so", SIZE_MAX);
    scratch_write("server.json", "{\"mode\": \"hill.so\", \"mode_config\": \"mode.json\"}");
    const char *const cases[][2] = {
        {"{\"radius\": 0}", "mode.json:1: radius is 0; it must be from 1 to 100"},
        {"{\"radios\": 3}", "did you mean radius?"},
        {"{\"radius\": }", "mode.json:1: "},
        {"{\"hill\": \"knoll\"}", "\"king_of_the_hill\" cannot start: the map has no marker \"knoll\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_write("mode.json", cases[i][0]);
        expect_text(RUN(2, SERVER, "--config", "server.json").messages, cases[i][1]);
        expect_text(RUN(2, "zeno-server", "check", "server.json").messages, cases[i][1]);
    }
    expect_text(RUN(2, SERVER, "--mode-config", "mode.json").messages, "hill is not a key that the game mode reads");
    expect_text(RUN(2, SERVER, "--mode-config", "absent.json").messages, "absent.json");
    scratch_write("mode.json", "{\"radius\": 3}");
    expect_text(RUN(0, "zeno-server", "check", "server.json").data, "hill.so");
}

/* The client walks east from its spawn point and stops on the hill. */
static void win_a_round(const process *server)
{
    scratch_write("walk.json", "[{\"tick\": 1, \"move\": [1, 0]}, {\"tick\": 216, \"move\": [0, 0]}]");
    process client = START(CLIENT(server->address), "--script", "walk.json", "--duration", "100", "--report", "-");
    process_await(server, "mode: round over: red wins");
    cr_assert_eq(json_number(process_stop(&client).data, "corrections.unexplained"), 0);
    expect_text(process_stop(server).messages, "the game mode is \"king_of_the_hill\"");
}

Test(loading, a_client_wins_a_round_of_the_example_as_a_shared_library)
{
    process server = LISTENING(SERVER, "--config", HILL_CONFIG, "--mode", HILL);
    win_a_round(&server);
}

Test(loading, and_linked_in)
{
    scratch_write("quick.json", "{\"hill\": \"hill\", \"seconds_to_win\": 1}");
    process server = LISTENING(LINKED_SERVER, "--config", HILL_CONFIG, "--mode-config", "quick.json");
    win_a_round(&server);
}

Test(loading, the_flag_replaces_a_linked_mode)
{
    expect_text(RUN(0, LINKED_SERVER, "--mode", TOUR, "--duration", "0.05").messages, "the game mode is \"tour\"");
}

Test(loading, a_mode_changes_the_map_under_a_client_and_hears_of_maps_that_fail)
{
    cr_assert_eq(mkdir("tour", 0700), 0);
    scratch_write("tour/mode.json", "{\"maps\": [\"absent.json\", \"bare.json\", \"yard.json\"]}");
    scratch_write("tour/bare.json", "{\"shapes\": [{\"box\": {\"center\": [0, -1, 0], \"size\": [9, 2, 9]}}]}");
    scratch_write("tour/yard.json", "{\"shapes\": [{\"box\": {\"center\": [0, -1, 0], \"size\": [9, 2, 9]}}],"
                                    " \"spawns\": [[0, 0, 0], [1, 0, 0]]}");
    process server = LISTENING(SERVER, "--mode", TOUR, "--mode-config", "tour/mode.json", "--record", "tour.zrec");
    process client = START(CLIENT(server.address));
    process_await(&server, "mode: <> joined map 1, which has 2 spawns");
    const char *log = process_stop(&server).messages;
    process_finish(&client, 0);
    expect_text(log, "mode: passing over tour/absent.json");
    expect_text(log, "mode: passing over tour/bare.json: the map has no spawn points");
    expect_text(log, "the map is now tour/yard.json");
    RUN(0, "zeno-server", "replay", "tour.zrec");
}

Test(loading, a_mode_that_takes_every_action_leaves_nothing_unexplained_and_a_recording_that_verifies)
{
    process server = LISTENING(SERVER, "--mode", MISCHIEF, "--record", "match.zrec");
    const char *report = RUN(0, BOTS(server.address), "--count", "6", "--behavior", "brawl", "--latency", "60",
                             "--duration", "5", "--report", "-")
                             .data;
    cr_assert_gt(json_number(report, "corrections.total"), 0);
    cr_assert_eq(json_number(report, "corrections.unexplained"), 0);
    process_stop(&server);
    RUN(0, "zeno-server", "replay", "match.zrec");
}

static const char *first_line(const char *text)
{
    static char line[1024];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    return line;
}

Test(loading, a_mode_is_told_the_id_in_a_real_connect_token)
{
    scratch_write("keys.txt", RUN(0, "zeno-server", "token", "key", "signing.key").data);
    const char *server_key = first_line(RUN(0, "zeno-server", "token", "server-key", "state").data);
    outcome minted = RUN(0, "zeno-server", "token", "mint", "--key", "signing.key", "--server-key", server_key,
                         "--player", "account-17");
    process server = LISTENING(SERVER, "--mode", TOUR, "--set", "state_dir=state", "--set", "token_keys_file=keys.txt");
    process client = START(CLIENT(server.address), "--token", first_line(minted.data));
    process_await(&server, "mode: <account-17> joined map 0");
    process_stop(&server);
    process_finish(&client, 0);
}
