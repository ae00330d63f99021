/* The two libraries inside a program that has set a locale with a decimal comma. */
#include "match/networks.h"

#include "end_to_end/json_query.h"
#include "program/scratch_folder.h"
#include "scenario/scenario.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestSuite(locale, .init = scratch_enter, .fini = scratch_remove);

static bool writes_commas(void)
{
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    return strcmp(text, "0,5") == 0;
}

/* An 8-bit character set, because it builds quickly and folds Turkish I to a letter that is not i. */
static void set_locale(const char *name)
{
    char text[4096];
    snprintf(text, sizeof text, "localedef -i %s -f ISO-8859-9 ./%s", name, name);
    /* NOLINTNEXTLINE(cert-env33-c) */
    cr_assert_eq(system(text), 0, "`%s` failed; it needs Debian's package locales", text);
    setenv("LOCPATH", getcwd(text, sizeof text), 1);
    setenv("LC_ALL", name, 1);
    cr_assert(setlocale(LC_ALL, "") != NULL && writes_commas());
}

static uint32_t callbacks;
static char last_line[1024];

static void check_log(void *context, const char *line)
{
    (void)context;
    cr_assert(writes_commas());
    snprintf(last_line, sizeof last_line, "%s", line);
}

static void check_tick(rig_player *player)
{
    char config[8192];
    zeno_client_write_config(player->client, config, sizeof config);
    cr_assert(strstr(config, "\"radius\": 0.2") != NULL && writes_commas());
    callbacks++;
}

static void play_in(const char *name)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, LINK(.latency_ms = 60));
    zeno_client *client = player->client;
    char expected[8192];
    char config[sizeof expected];
    cr_assert_lt(zeno_client_write_config(client, expected, sizeof expected), sizeof expected);

    set_locale(name);
    zeno_client_write_config(client, config, sizeof config);
    cr_assert_str_eq(config, expected);
    player->before_tick = player->after_tick = check_tick;
    client->options.log = check_log;
    client->options.reproduction_directory = ".";
    client->prediction.divergences_reported = 2; /* so that it writes only one */
    client->tick_rules.latest.context.rules.gravity *= 0.9f;
    for (int i = 0; i < 300 && last_line[0] == '\0'; i++) {
        rig_knock_back(player, (zeno_vector){0.1f, 0.4f, 0}, 0.02f);
        rig_run(rig, 0.03);
    }
    cr_assert(callbacks > 0 && writes_commas());
    rig_destroy(rig);

    setlocale(LC_ALL, "C");
    const char *path = strstr(last_line, "./player-");
    cr_assert_not_null(path, "%s", last_line);
    zeno_error error;
    zeno_scenario *scenario = zeno_scenario_load(path, ZENO_SIMD_BEST, &error);
    cr_assert_not_null(scenario, "%s", error.message);
    while (zeno_scenario_step(scenario))
        continue;
    cr_assert(zeno_scenario_check(scenario, &error), "%s", error.message);
    zeno_scenario_destroy(scenario);
}

/* The variable has an I in its name. */
static void serve(void)
{
    scratch_write("server.json", "{\"rules\": {\"movement\": {\"speed\": 4.5}}}");
    setenv("ZENO_STATE_DIR", "state", 1);
    char *arguments[] = {"server", "--config",   "server.json", "--bind",   "127.0.0.1",  "--port",
                         "0",      "--duration", "0.5",         "--report", "report.json"};
    cr_assert_eq(zeno_server_main(sizeof arguments / sizeof *arguments, arguments, NULL), 0);
    cr_assert(writes_commas());
    setlocale(LC_ALL, "C");
    cr_assert_gt(json_file_number("report.json", "tick_cpu_us.mean"), 0);
    cr_assert_eq(access("state/server.key", F_OK), 0);
}

Test(locale, a_german_game_gets_sound_configs_and_scenarios_and_keeps_its_locale)
{
    play_in("de_DE");
}

Test(locale, so_does_a_turkish_one)
{
    play_in("tr_TR");
}

Test(locale, a_turkish_host_reads_its_settings_and_writes_a_sound_report)
{
    set_locale("tr_TR");
    serve();
}
