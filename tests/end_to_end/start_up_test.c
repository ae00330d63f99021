#include "end_to_end/json_query.h"
#include "end_to_end/process.h"
#include "end_to_end/sample_maps.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

TestSuite(start_up, .init = scratch_enter, .fini = scratch_remove);

Test(start_up, no_file_takes_the_place_of_a_closed_stream)
{
    for (unsigned closed = 1; closed < 8; closed++) {
        process_conditions = (start_conditions){.closed_streams = closed};
        RUN(0, SERVER, "--bots", "1", "--duration", "0.1", "--record", "match.zrec", "--set", "state_dir=state");
        process_conditions = (start_conditions){0};
        RUN(0, "zeno-server", "replay", "match.zrec");
        cr_assert_str_empty(scratch_read("state/lock"));
        cr_assert_str_empty(scratch_read("state/spent_tokens"));
        unlink("match.zrec");
    }
}

Test(start_up, clients_with_no_streams_write_only_their_results)
{
    process server = LISTENING(SERVER);
    process_conditions = (start_conditions){.closed_streams = 7};
    RUN(0, CLIENT(server.address), "--duration", "0.3", "--trace", "trace.jsonl");
    const char *trace = scratch_read("trace.jsonl");
    for (size_t line = 0; line < count_lines(trace); line++)
        cr_assert_eq(skip_lines(trace, line)[0], '{');
    RUN(0, BOTS(server.address), "--count", "2", "--duration", "0.3", "--report", "bots.json");
    cr_expect_eq(json_file_number("bots.json", "connected"), 2);
    process_stop(&server);
}

Test(start_up, a_result_for_a_closed_stdout_is_a_failure)
{
    process_conditions = (start_conditions){.closed_streams = 1 << STDOUT_FILENO};
    expect_text(RUN(1, "zeno-server", "schema").messages, "cannot write to standard output");
    expect_text(RUN(1, SERVER, "--duration", "0.1", "--report", "-").messages, "cannot be written");
}

static void expect_refusal_to_write(outcome result)
{
    expect_text(result.messages, "result: cannot be written: File too large");
    glob_t found;
    cr_expect_eq(glob("result*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

/* The limits leave room for the messages, which go to a file too. */
Test(start_up, a_limit_on_file_size_gives_a_message_and_leaves_no_draft)
{
    process server = LISTENING(SERVER);
    process_conditions = (start_conditions){.most_file_bytes = 100};
    expect_refusal_to_write(RUN(2, "zeno-server", "token", "key", "result"));
    process_conditions = (start_conditions){.most_file_bytes = 1000};
    expect_refusal_to_write(RUN(1, SERVER, "--duration", "0.1", "--report", "result"));
    process_conditions = (start_conditions){.most_file_bytes = 600};
    expect_refusal_to_write(RUN(1, BOTS(server.address), "--count", "1", "--duration", "0.1", "--report", "result"));
    expect_refusal_to_write(RUN(1, CLIENT(server.address), "--duration", "0.1", "--report", "result"));
    process_stop(&server);
}

Test(start_up, check_names_the_limit_of_a_large_config_and_still_knows_a_large_map)
{
    static char text[(1 << 20) + 200];
    snprintf(text, sizeof text, "{\"max_players\": 8%*s}", 1 << 20, "");
    scratch_write("server.json", text);
    expect_text(RUN(2, "zeno-server", "check", "server.json").messages, "too large; the most is 1 MiB");
    snprintf(text, sizeof text, "%*s%s", 1 << 20, "", FLOOR_MAP);
    scratch_write("floor.json", text);
    expect_text(RUN(0, "zeno-server", "check", "floor.json").data, "triangles");
}
