/* A real server with a studio's mode and step. */
#include "admin/host.h"
#include "base/file.h"
#include "end_to_end/sample_maps.h"

#include <signal.h>
#include <stdlib.h>

static const char STEP[] = GAME_FOLDER "/step.so";
static const char MODE[] = GAME_FOLDER "/mode_1.so";

TestSuite(game, .init = scratch_enter, .fini = scratch_remove);

/* In place, as cp does. */
static void overwrite(const char *path, const char *source)
{
    zeno_file file;
    zeno_error error;
    cr_assert(zeno_file_read(source, 1 << 26, &file, &error), "%s", error.message);
    FILE *stream = fopen(path, "we");
    cr_assert(stream != NULL && fwrite(file.bytes, 1, file.size, stream) == file.size && fclose(stream) == 0);
    free(file.bytes);
}

static void await_player(const host *running, const char *member, double value)
{
    char path[64];
    snprintf(path, sizeof path, "players.0.%s", member);
    await_number(running, "/v1/players", path, value, value);
}

static host host_game(void)
{
    overwrite("mode.so", MODE);
    overwrite("step.so", STEP);
    scratch_write("mode.json", "{}");
    scratch_write("server.json", "{\"mode\": \"mode.so\", \"mode_config\": \"mode.json\", \"step\": \"step.so\"}");
    host running = HOST("--config", "server.json", "--bots", "1");
    await_player(&running, "score", 1);
    return running;
}

Test(game, a_file_that_is_no_step_is_refused_with_the_cause)
{
    scratch_write("text.so", "A file of text that is long enough to hold the header of a shared library.");
    static const char *const cases[][2] = {
        {"absent.so", "absent.so: cannot read the step: No such file"},
        {".", "it is not a file"},
        {"text.so", "text.so: it is not a shared library"},
        {MODE, "it is a game mode, not a step"},
        {GAME_FOLDER "/libadmin_neighbour.so", "does not define zeno_step_entry"},
        {GAME_FOLDER "/null_step.so", "zeno_step_entry returned NULL"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        expect_text(RUN(2, SERVER, "--step", cases[i][0]).messages, cases[i][1]);
    expect_text(RUN(2, SERVER, "--mode", STEP).messages, "it is a step, not a game mode");
}

Test(game, check_takes_parameters_from_every_source_and_prints_a_config_that_loads_back)
{
    cr_assert(zeno_make_directories("game", 0700));
    overwrite("game/step.so", STEP);
    scratch_write("game/server.json", "{\"step\": \"step.so\", \"rules\": {\"step\": {\"fuel\": 4}}}");
    const char *printed = RUN(0, "zeno-server", "check", "game/server.json").data;
    cr_expect(json_number(printed, "rules.step.dash_speed") == 12 && json_number(printed, "rules.step.fuel") == 4);
    printed = RUN(0, "ZENO_RULES_STEP_DASH_SPEED=20", "zeno-server", "check", "game/server.json", "--set",
                  "rules.step.fuel=5")
                  .data;
    cr_expect(json_number(printed, "rules.step.dash_speed") == 20 && json_number(printed, "rules.step.fuel") == 5);
    scratch_write("again.json", printed);
    cr_expect_str_eq(RUN(0, "zeno-server", "check", "again.json").data, printed);

    static const char *const cases[][2] = {
        {"rules.step.dash_sped=2", "did you mean dash_speed?"},
        {"rules.step.zzzzzzzz=2", "which has dash_speed, fuel"},
        {"rules.step.fuel=10", "rules.step.fuel is 10; it must be from 0 to 9"},
        {"rules.step.fuel=much", "it must be a number"},
        {"rules.step.Fuel=1", "has a bad name"},
        {"step=", "rules.step.fuel is set, but there is no step"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        expect_text(RUN(2, "zeno-server", "check", "game/server.json", "--set", cases[i][0]).messages, cases[i][1]);
}

Test(game, a_bad_parameter_in_a_config_is_named_with_its_line)
{
    scratch_write("a.json", "{\"rules\": {\"step\": {\n\"dash_speed\": 1,\n\"fuel\": 10}}}");
    expect_text(RUN(2, SERVER, "--config", "a.json", "--step", STEP).messages, "a.json:3: rules.step.fuel is 10;");
    expect_text(RUN(2, SERVER, "--config", "a.json").messages, "a.json:2: rules.step.dash_speed is set, but");
    const char *messages = RUN(2, SERVER, "--config", "a.json", "--step", STEP, "--set", "rules.step.fuel=11").messages;
    expect_text(messages, "rules.step.fuel is 11;");
    cr_expect_null(strstr(messages, "a.json"));
}

Test(game, the_command_to_join_names_the_step)
{
    overwrite("step.so", STEP);
    expect_text(RUN(0, SERVER, "--duration", "0.01", "--step", "step.so").messages, " --step step.so\n");
    cr_expect_null(strstr(RUN(0, SERVER, "--duration", "0.01").messages, "--step"));
}

Test(game, a_linked_step_is_the_default_for_the_setting)
{
    static const char program[] = "../tests/admin/game/linked-step-server";
    expect_text(RUN(0, program, "--bind", "127.0.0.1", "--port", "0", "--duration", "0.01").messages,
                "the step is \"linked\", with the hash ");
    expect_text(RUN(0, program, "--bind", "127.0.0.1", "--port", "0", "--duration", "0.01", "--step", STEP).messages,
                "the step is \"dash\"");
}

Test(game, the_admin_port_shows_the_step_and_changes_its_parameters)
{
    host running = host_game();
    process_await(&running.server, "mode: fuel is 3");
    await_player(&running, "vars.0", 12);
    await_player(&running, "capsule.height", 1.25);
    const char *status = api(&running, 200, "GET /v1/status", "");
    expect_text(status, "\"step\": {\"name\": \"dash\", \"hash\": \"");
    cr_expect_eq(json_number(status, "entities"), 1);
    cr_expect_eq(metric(&running, "zeno_entities"), 1);
    cr_expect_gt(metric(&running, "zeno_events_total{type=\"action\"}"), 0);
    RUN(1, CLIENT(running.server.address));
    cr_expect_eq(metric(&running, "zeno_join_refusals_total{reason=\"step\"}"), 1);

    expect_text(api(&running, 400, "PATCH /v1/rules", "{\"step\": {\"fule\": 7}}"), "did you mean fuel?");
    expect_text(api(&running, 400, "PATCH /v1/rules", "{\"step\": {\"fuel\": 70}}"), "from 0 to 9");
    api(&running, 200, "PATCH /v1/rules", "{\"step\": {\"fuel\": 7}}");
    cr_expect_eq(api_number(&running, "/v1/rules", "step.fuel"), 7);
    await_player(&running, "vars.1", 7);
    api(&running, 200, "POST /v1/reload", "");
    await_player(&running, "vars.1", 3);
    process_stop(&running.server);
}

Test(game, a_reload_takes_each_rebuilt_mode_and_drops_nobody)
{
    overwrite("mode.so", MODE);
    scratch_write("mode.json", "{}");
    host running = HOST("--mode", "mode.so", "--mode-config", "mode.json", "--bots", "1", "--record", "match.zrec");
    process bots = START(BOTS(running.server.address), "--count", "2", "--report", "bots.json");
    await_players(&running, "playing", 2);
    api(&running, 200, "POST /v1/reload", "");
    cr_expect_null(strstr(process_await(&running.server, "listening"), "afresh"), "an unchanged mode runs on");

    overwrite("mode.so", GAME_FOLDER "/mode_2.so");
    kill(running.server.id, SIGHUP);
    await_player(&running, "score", 2);
    scratch_write("mode.json", "{\"bonus\": 100}");
    api(&running, 200, "POST /v1/reload", "");
    await_player(&running, "score", 102);
    overwrite("mode.so", MODE);
    api(&running, 200, "POST /v1/reload", "");
    await_players(&running, "playing", 2);
    await_number(&running, "/v1/players", "players.2.score", 101, 101);

    process_stop(&bots);
    cr_expect_eq(json_file_number("bots.json", "disconnected"), 0);
    cr_expect_eq(json_file_number("bots.json", "corrections.unexplained"), 0);
    process_stop(&running.server);
    RUN(0, "zeno-server", "replay", "match.zrec");
}

Test(game, a_reload_that_fails_leaves_the_mode_the_map_and_the_settings)
{
    host running = host_game();
    scratch_write("mode.so", "half a file");
    scratch_write("step.so", "half a file");
    await_ticks(&running, 5);
    expect_text(api(&running, 400, "POST /v1/reload", ""), "step.so: it is not a shared library");
    overwrite("step.so", STEP);
    expect_text(api(&running, 400, "POST /v1/reload", ""), "mode.so: it is not a shared library");

    overwrite("mode.so", GAME_FOLDER "/mode_2.so");
    scratch_write("mode.json", "{\"bonsu\": 1}");
    expect_text(api(&running, 400, "POST /v1/reload", ""), "did you mean bonus?");
    scratch_write("floor.json", FLOOR_MAP);
    scratch_write("server.json", "{\"mode\": \"mode.so\", \"mode_config\": \"mode.json\", \"step\": \"step.so\","
                                 "\"name\": \"After\", \"map\": \"floor.json\"}");
    expect_text(api(&running, 400, "POST /v1/reload", ""), "did you mean bonus?");
    const char *status = api(&running, 200, "GET /v1/status", "");
    expect_text(status, "\"name\": \"Zeno server\"");
    expect_text(status, "\"name\": \"arena\"");
    cr_expect_eq(api_number(&running, "/v1/players", "players.0.score"), 1);

    scratch_write("mode.json", "{\"bonus\": 10}");
    api(&running, 200, "POST /v1/reload", "");
    await_player(&running, "score", 12);
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"floor\"");
    process_stop(&running.server);
}

Test(game, a_changed_step_takes_a_restart)
{
    host running = host_game();
    api(&running, 200, "POST /v1/reload", "");
    overwrite("step.so", GAME_FOLDER "/other_step.so");
    api(&running, 200, "POST /v1/reload", "");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"step\": {\"name\": \"dash\"");
    const char *log = process_stop(&running.server).messages;
    cr_expect_gt(strstr(log, "warning: step has changed, which takes a restart"), strstr(log, "reloaded the settings"));
    cr_expect_null(strstr(log, "afresh"));
}

Test(game, a_mode_finds_a_library_beside_itself)
{
    static const char mode[] = GAME_FOLDER "/mode_3.so";
    host running = HOST("--mode", mode, "--bots", "1");
    await_player(&running, "score", 3);
    process_stop(&running.server);
}

Test(game, an_admin_sees_the_entities_and_the_status_of_the_mode)
{
    host running = host_game();
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"status_text\": \"Round \\\"1\\\"\"");
    const char *list = api(&running, 200, "GET /v1/entities", "");
    cr_expect_eq(json_number(list, "total"), 1);
    cr_expect_eq(json_number(list, "entities.0.color"), 0x102030);
    cr_expect_str_eq(RUN(0, CTL(&running), "entities").data, "ID     KIND  POSITION      NAME  LABEL\n"
                                                             "65536  7     1.0,2.5,-3.0  flag  <i>Red</i>\n");
    process_stop(&running.server);
}

Test(game, the_schema_of_the_rules_has_this_servers_parameters_skills_and_arrows)
{
    host running = host_game();
    api(&running, 200, "PATCH /v1/rules",
        "{\"step\": {\"fuel\": 8}, \"movement\": {\"speed\": 7}, \"skills\": {\"slow\": null}, \"arrows\": {\"dart\": "
        "{}}}");
    const char *schema = RUN(0, CTL(&running), "rules", "--schema").data;
    cr_expect_eq(json_number(schema, "properties.step.properties.fuel.default"), 3);
    cr_expect_eq(json_number(schema, "properties.step.properties.fuel.maximum"), 9);
    cr_expect_eq(json_number(schema, "properties.step.properties.dash_speed.minimum"), 1);
    cr_expect_eq(json_number(schema, "properties.movement.properties.speed.default"), 5);
    cr_expect_eq(json_number(schema, "properties.arrows.properties.dart.properties.speed.default"),
                 api_number(&running, "/v1/rules", "arrows.dart.speed"));
    expect_text(schema, "\"freeze\": {");
    cr_expect_null(strstr(schema, "\"slow\": {"));
    process_stop(&running.server);
}
