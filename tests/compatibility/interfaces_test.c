/* Every flag, route, metric and report key that 0.1 had is still there. */
#include "compatibility/release.h"

TestSuite(interfaces, .init = scratch_enter, .fini = scratch_remove);

/* A line is a command, a colon and the command's flags. */
static void expect_flags(char *line)
{
    char *flags = strchr(line, ':');
    cr_assert_not_null(flags);
    *flags++ = '\0';
    char words[128];
    snprintf(words, sizeof words, "%.120s --help", line);
    const char *command[8] = {0};
    char *rest = words;
    for (size_t i = 0; rest != NULL; i++)
        command[i] = strsep(&rest, " ");
    process helping = process_start(command);
    const char *help = process_finish(&helping, 0).data;

    for (const char *flag = strtok(flags, " "); flag != NULL; flag = strtok(NULL, " ")) {
        char entry[64];
        snprintf(entry, sizeof entry, "\n  %s ", flag);
        cr_expect_not_null(strstr(help, entry), "%s has lost %s", line, flag);
    }
}

Test(interfaces, every_command_has_its_flags)
{
    const char *old = PRINTED("flags.txt");
    cr_assert_gt(count_lines(old), 30);
    for (char line[512]; next_line(&old, line, sizeof line);)
        expect_flags(line);
}

Test(interfaces, every_report_has_its_keys)
{
    process server = LISTENING(SERVER, "--report", "-");
    outcome bots = RUN(0, BOTS(server.address), "--count", "1", "--duration", "1", "--report", "-");
    outcome client = RUN(0, CLIENT(server.address), "--duration", "1", "--report", "-");
    expect_like_text(PRINTED("bots_report.json"), bots.data, SAME_TYPES, "the bots' report");
    expect_like_text(PRINTED("client_report.json"), client.data, SAME_TYPES, "the client's report");
    expect_like_text(PRINTED("server_report.json"), process_stop(&server).data, SAME_TYPES, "the server's report");
}

Test(interfaces, every_metric_has_its_type_and_its_labels)
{
    host running = PLAIN_HOST();
    const char *metrics = api(&running, 200, "GET /metrics", "");
    const char *old = PRINTED("metrics.txt");
    cr_assert_gt(count_lines(old), 60);
    for (char start[256] = "\n"; next_line(&old, start + 1, sizeof start - 1);)
        cr_expect_not_null(strstr(metrics, start), "no line of the metrics starts with:%s", start);
    process_stop(&running.server);
}

static void repeat_request(const host *running, const char *line)
{
    cJSON *old = cJSON_Parse(line);
    const char *request = cJSON_GetStringValue(cJSON_GetObjectItem(old, "request"));
    const char *body = cJSON_GetStringValue(cJSON_GetObjectItem(old, "body"));
    const char *today = api(running, (int)json_number(line, "status"), request, body);
    const cJSON *old_reply = cJSON_GetObjectItem(old, "reply");
    if (!cJSON_IsNull(old_reply))
        expect_like(old_reply, today, SAME_TYPES, request);
    cJSON_Delete(old);
}

Test(interfaces, every_route_takes_the_same_request_and_replies_with_the_same_keys)
{
    host running = PLAIN_HOST();
    process bots = START(BOTS(running.server.address), "--count", "2", "--behavior", "idle");
    await_players(&running, "playing", 2);
    await_ticks(&running, 60);
    const char *old = PRINTED("routes.jsonl");
    cr_assert_gt(count_lines(old), 20);
    for (char line[4096]; next_line(&old, line, sizeof line);)
        repeat_request(&running, line);
    kill_outright(&bots);
    process_stop(&running.server);
}
