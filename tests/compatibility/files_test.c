/* The files that 0.1 wrote or accepted mean to today's programs what they meant to it. */
#include "compatibility/release.h"

#include <endian.h>
#include <stdint.h>

TestSuite(files, .init = release_enter, .fini = scratch_remove);

static void expect_every_line(const char *today, const char *old)
{
    cr_assert_gt(count_lines(old), 0);
    for (char line[256]; next_line(&old, line, sizeof line);)
        expect_text(today, line);
}

Test(files, both_kinds_of_map_keep_their_counts_and_their_hash)
{
    expect_every_line(RUN(0, "zeno-server", "check", "yard.json").data, PRINTED("yard.txt"));
    expect_every_line(RUN(0, "zeno-server", "check", "deck.zmap").data, PRINTED("deck.txt"));
}

Test(files, a_config_gives_the_same_settings_and_the_same_defaults)
{
    const char *settings = RUN(0, "zeno-server", "check", "server.json").data;
    expect_like_text(PRINTED("settings.json"), settings, SAME_VALUES, "settings");
    expect_text(settings, "/yard.json\"");
}

Test(files, a_config_may_still_have_every_key)
{
    scratch_write("whole.json", PRINTED("settings.json"));
    expect_like_text(PRINTED("settings.json"), RUN(0, "zeno-server", "check", "whole.json").data, SAME_VALUES,
                     "settings");
}

Test(files, a_scenario_has_the_same_events_and_the_same_end)
{
    const char *trace = RUN(0, "zeno-server", "simulate", "scenario.json").data;
    const char *old = PRINTED("trace.jsonl");
    cr_assert_eq(count_lines(old), 9);
    for (char line[4096], place[32]; next_line(&old, line, sizeof line);) {
        size_t tick = (size_t)json_number(line, "tick");
        snprintf(place, sizeof place, "trace[%zu]", tick);
        expect_like_text(line, skip_lines(trace, tick), SAME_VALUES, place);
    }
}

Test(files, a_recording_shows_the_same_maps_players_and_events)
{
    const char *today = RUN(0, OLD_PROGRAM("describe-recording"), "match.zrec").data;
    const char *old = PRINTED("match.txt");
    cr_assert_eq(count_lines(today), count_lines(old));
    for (char was[256], is[256]; next_line(&old, was, sizeof was) && next_line(&today, is, sizeof is);)
        cr_assert_str_eq(is, was, "0.1 showed\n%s\nand today shows\n%s", was, is);
}

/* The first field of the first chunk; see docs/replays.md. */
static uint32_t simulation_version_of(const char *recording)
{
    uint32_t version;
    memcpy(&version, scratch_read(recording) + 28, sizeof version);
    return le32toh(version);
}

Test(files, a_recording_verifies_or_is_said_to_be_of_another_simulation_version)
{
    RUN(0, SERVER, "--record", "today.zrec", "--duration", "0.1");
    cr_assert_eq(simulation_version_of("match.zrec"), 1);
    bool is_same_simulation = simulation_version_of("today.zrec") == 1;
    outcome verdict = RUN(is_same_simulation ? 0 : 2, "zeno-server", "replay", "match.zrec");
    if (!is_same_simulation)
        expect_text(verdict.messages, "Zeno 0.1.0 made this with simulation version 1, and this program has version");
}

Test(files, both_private_keys_give_the_same_public_keys)
{
    cr_expect_str_eq(RUN(0, "zeno-server", "token", "server-key", "state").data, PRINTED("server_key.txt"));
    cr_expect_str_eq(RUN(0, "zeno-server", "token", "key", "backend.key").data, scratch_read("token_keys"));
}

Test(files, a_state_directory_keeps_its_key_its_bans_its_spent_tokens_and_its_admin_token)
{
    static const char admin_token[] = RELEASE_FOLDER "/files/state/admin-token";
    char key[65];
    snprintf(key, sizeof key, "%.64s", PRINTED("server_key.txt"));
    host dated = host_await(START(OLD_SERVER("dated-server"), "--admin-port", "0", "--set", "state_dir=state", "--set",
                                  "token_keys_file=token_keys"));
#define JOIN(exit_code, token) \
    RUN(exit_code, CLIENT(dated.server.address), "--server-key", key, "--token-file", token, "--duration", "0.1")
    expect_text(JOIN(1, "ada.token").messages, "the connect token has been used");
    expect_text(JOIN(1, "eve.token").messages, "aim bot");
    JOIN(0, "bob.token");
    process_await(&dated.server, "Bob");

    const char *bans = RUN(0, CTL(&dated), "--token-file", admin_token, "--json", "bans").data;
    expect_like_text(PRINTED("bans.json"), bans, SAME_VALUES, "bans");
    process_stop(&dated.server);
}
