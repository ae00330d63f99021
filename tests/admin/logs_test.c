#include "admin/host.h"
#include "program/log_queue.h"

#include <cJSON.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(logs, .init = scratch_enter, .fini = scratch_remove);

/* Returns whether a line has this level and holds this in its message. */
static bool expect_json_lines(const char *log, const char *level, const char *part)
{
    bool found = false;
    for (size_t i = 0; i < count_lines(log); i++) {
        const char *end = NULL;
        cJSON *line = cJSON_ParseWithOpts(skip_lines(log, i), &end, false);
        cr_assert(line != NULL && *end == '\n', "not a line of JSON: %s", skip_lines(log, i));
        cr_expect_eq(strlen(cJSON_GetStringValue(cJSON_GetObjectItem(line, "time"))),
                     strlen("2000-01-01T00:00:00.000Z"));
        found |= strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(line, "level")), level) == 0 &&
                 strstr(cJSON_GetStringValue(cJSON_GetObjectItem(line, "message")), part) != NULL;
        cJSON_Delete(line);
    }
    return found;
}

Test(logs, every_json_line_parses_whatever_a_player_is_called)
{
    process server = START("ZENO_LOG_FORMAT=json", SERVER);
    const char *address = process_await(&server, "listening on ") + strlen("listening on ");
    snprintf(server.address, sizeof server.address, "%.*s", (int)strcspn(address, "\""), address);
    RUN(0, CLIENT(server.address), "--name", "\\\", \"level\": \"é", "--duration", "0.1");
    cr_expect(expect_json_lines(process_stop(&server).messages, "info", "\"\\\", \"level\": \"é\" (player 0) joined"));
}

Test(logs, a_failure_to_start_is_json_too)
{
    const char *log = RUN(2, "ZENO_LOG_FORMAT=json", SERVER, "--map", "absent.json").messages;
    cr_expect(expect_json_lines(log, "error", "absent.json: cannot open it"));
}

static const char *read_until(FILE *log, const char *text)
{
    static char line[1024];
    while (fgets(line, sizeof line, log) != NULL)
        if (strstr(line, text) != NULL)
            return strstr(line, text) + strlen(text);
    cr_assert_fail("the log ended without \"%s\"", text);
    return "";
}

/* A server whose log is a small pipe that nobody reads, until it has had to drop lines. */
static host host_with_blocked_log(FILE **log)
{
    int ends[2];
    cr_assert(pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETPIPE_SZ, 4096) > 0);
    host running = {.server.id = fork()};
    if (running.server.id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDERR_FILENO);
        execle(ZENO_PROGRAM_FOLDER "/zeno-server", ADMIN_SERVER, NULL, (char *[]){TOKEN_VARIABLE, NULL});
        _exit(127);
    }
    close(ends[1]);
    *log = fdopen(ends[0], "r");
    snprintf(running.port, sizeof running.port, "%u",
             (uint16_t)strtoul(read_until(*log, "http://127.0.0.1:"), NULL, 10));
    for (int batch = 0; metric(&running, "zeno_dropped_log_lines_total") == 0; batch++) {
        cr_assert_lt(batch, 200);
        int requests[32];
        for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++)
            requests[i] = http_begin(&running, "PUT /v1/drain", BEARER, "");
        for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++)
            cr_assert_eq(http_finish(requests[i]).status, 200);
    }
    return running;
}

static void expect_clean_stop(const host *running)
{
    int status = -1;
    kill(running->server.id, SIGTERM);
    for (int poll = 0; poll < 6000 && waitpid(running->server.id, &status, WNOHANG) == 0; poll++)
        usleep(10000);
    cr_expect_eq(status, 0);
}

Test(logs, a_blocked_pipe_stalls_neither_the_match_nor_its_stop)
{
    FILE *log;
    host running = host_with_blocked_log(&log);
    await_ticks(&running, 30);
    expect_clean_stop(&running);
    fclose(log);
}

Test(logs, a_reader_who_comes_back_is_told_how_many_lines_were_lost_and_one_who_leaves_does_no_harm)
{
    FILE *log;
    host running = host_with_blocked_log(&log);
    double dropped = metric(&running, "zeno_dropped_log_lines_total");
    cr_expect_geq(strtod(read_until(log, "warning: dropped "), NULL), dropped);
    fclose(log);
    api(&running, 200, "PUT /v1/drain", "");
    await_ticks(&running, 5);
    expect_clean_stop(&running);
}

Test(logs, closing_writes_all_that_was_queued_in_order)
{
    zeno_error error;
    int file = open("log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    zeno_log_queue *queue = zeno_log_queue_open(file, false, &error);
    zeno_logger logger = zeno_log_queue_logger(queue);
    zeno_log(&logger, ZENO_LOG_DEBUG, "left out");
    for (int i = 0; i < 100; i++)
        zeno_log(&logger, ZENO_LOG_WARNING, "line %d", i);
    zeno_log_queue_close(queue);
    close(file);

    const char *log = scratch_read("log");
    cr_assert_eq(count_lines(log), 100);
    for (size_t i = 0; i < 100; i++)
        cr_expect_eq(strtoul(skip_lines(log, i) + strlen("2000-01-01T00:00:00Z warning: line "), NULL, 10), i);
}
