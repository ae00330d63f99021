#include "formats/scratch.h"
#include "rules/kinds.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <sys/stat.h>

SCRATCH_SUITE(settings);

static zeno_error error;

static void set(zeno_settings *settings, const char *key, const char *value)
{
    cr_assert(zeno_settings_set(settings, key, value, &error), "%s", error.message);
}

Test(settings, a_dotted_key_reaches_every_type)
{
    zeno_settings settings = zeno_settings_default();
    set(&settings, "name", "123");
    set(&settings, "tick_rate", "30");
    set(&settings, "rules.movement.forward_check_distance", "0.01");
    set(&settings, "rules.movement.player_collision", "push");
    set(&settings, "rules.skills.freeze.caster_exempt", "true");
    cr_expect_str_eq(settings.name, "123");
    cr_expect_eq(settings.rules.tick_rate, 30);
    cr_expect_eq(settings.rules.movement.forward_check_distance, 0.01f);
    cr_expect_eq(settings.rules.movement.player_collision, ZENO_PLAYER_COLLISION_PUSH);
    cr_expect(settings.rules.skills[0].caster_exempt);
}

Test(settings, a_bad_key_or_value_says_what_would_do_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"rules.movement.max_slope", "80", "rules.movement.max_slope is 80; it must be from 1 to 75"},
        {"rules.movement.speed", "6,5", "\"6,5\"; it must be a number from 0 to 50"},
        {"rules.movement.speed", "nan", "it must be from 0 to 50"},
        {"rules.movement.sped", "6", "did you mean speed?"},
        {"rules.movement.player_collision", "solid", "it must be \"none\" or \"push\""},
        {"speed", "6", "did you mean rules.movement.speed?"},
        {"rules.tick_rate", "30", "tick_rate belongs at the top level"},
        {"max-players", "3", "did you mean max_players?"},
        {"xyzzy", "3", "the choices are: name, bind, port"},
        {"port", "", "it must be a whole number from 0 to 65535"},
        {"snapshot_budget", "1201", "it must be from 200 to 1200"},
        {"rules.skills.Haste.duration", "1", "has a bad name"},
        {"rules.skills.frezee", "null", "did you mean freeze?"},
        {"rules.arrows.bolt", "{\"speed\": 9, \"flight_time\": 1}", "has both a flight_time and a speed"},
    };
    const zeno_settings defaults = zeno_settings_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        zeno_settings settings = defaults;
        cr_expect_not(zeno_settings_set(&settings, cases[i][0], cases[i][1], &error));
        expect_message(error, cases[i][2]);
        cr_expect_arr_eq(&settings, &defaults, sizeof defaults);
    }
}

Test(settings, kinds_are_changed_added_and_removed)
{
    zeno_settings settings = zeno_settings_default();
    set(&settings, "rules.arrows", "{\"lob\": {\"speed\": 9}, \"homing\": null, \"bolt\": {\"damage\": 7}}");
    set(&settings, "rules.arrows.direct.flight_time", "2");
    const zeno_arrow_rules *arrows = settings.rules.arrows;
    cr_assert_eq(settings.rules.arrow_kind_count, 3);
    cr_expect(arrows[0].speed == 9 && arrows[0].flight_seconds == 0 && arrows[0].damage == 40);
    cr_expect(arrows[1].speed == 0 && arrows[1].flight_seconds == 2 && arrows[1].lag_compensated);
    cr_expect(strcmp(arrows[2].name, "bolt") == 0 && arrows[2].damage == 7);

    set(&settings, "rules.skills", "{\"a\": {}, \"b\": {}, \"c\": {}, \"d\": {}, \"e\": {}}");
    cr_expect_not(zeno_settings_set(&settings, "rules.skills.f.duration", "1", &error));
    expect_message(error, "there is room for 8");
}

Test(settings, values_that_do_not_go_together_fail_the_check)
{
    static const char *const cases[][3] = {
        {"bots", "65", "bots is 65; it must be from 0 to max_players, which is 64"},
        {"rules.movement.radius", "1", "it must be at least twice the radius"},
        {"rules.arrows.direct.speed", "0", "rules.arrows.direct needs a flight_time or a speed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        zeno_settings settings = zeno_settings_default();
        cr_assert(zeno_settings_check(&settings, &error));
        set(&settings, cases[i][0], cases[i][1]);
        cr_expect_not(zeno_settings_check(&settings, &error));
        expect_message(error, cases[i][2]);
    }
}

Test(settings, the_environment_sets_keys_and_what_kubernetes_adds_is_ignored)
{
    char *environment[] = {"ZENO_MAX_PLAYERS=8",
                           "ZENO_RULES_MOVEMENT_JUMP_SPEED=6",
                           "ZENO_RULES_SKILLS_BULLET_TIME_TIME_SCALE=0.5",
                           "ZENO_RULES_ARROWS_LOB=null",
                           "ZENO_PORT=udp://10.0.0.1:7777",
                           "ZENO_PORT_7777_UDP_PORT=7777",
                           "ZENO_SERVICE_HOST=10.0.0.1",
                           "ZENO_BOTS=",
                           "PORT=1",
                           NULL};
    zeno_settings settings = zeno_settings_default();
    cr_assert(zeno_settings_read_environment(&settings, environment, &error), "%s", error.message);
    cr_expect(settings.max_players == 8 && settings.port == 7777 && settings.rules.movement.jump_speed == 6);
    cr_expect_str_eq(settings.rules.skills[3].name, "bullet_time");
    cr_expect(settings.rules.skills[3].time_scale == 0.5f && settings.rules.arrow_kind_count == 2);

    cr_expect_not(zeno_settings_read_environment(&settings, (char *[]){"ZENO_BOTS=2", "ZENO_PORT=x", NULL}, &error));
    expect_message(error, "ZENO_PORT: port is the text \"x\"");
    cr_expect_eq(settings.bots, 0);
}

Test(settings, a_map_is_relative_to_the_config_that_names_it)
{
    zeno_settings settings = zeno_settings_default();
    cr_assert_eq(mkdir("etc", 0700), 0);
    cr_assert(zeno_settings_read_file(&settings, scratch_json("etc/a.json", "{'map': 'yard.json'}"), &error));
    cr_assert(zeno_settings_read_file(&settings, scratch_json("etc/b.json", "{}"), &error));
    cr_expect_str_eq(settings.map, "etc/yard.json");
    cr_assert(zeno_settings_read_file(&settings, scratch_json("etc/c.json", "{'map': '/yard.json'}"), &error));
    cr_expect_str_eq(settings.map, "/yard.json");
}

Test(settings, help_gives_each_key_with_its_default_and_range)
{
    char help[16384] = "";
    FILE *stream = fmemopen(help, sizeof help, "w");
    zeno_settings_write_help(stream);
    fclose(stream);
    cr_expect(strstr(help, "  port=7777 (from 0 to 65535)\n"));
    cr_expect(strstr(help, "  rules.movement.max_slope=50 (from 1 to 75)\n"));
    cr_expect(strstr(help, "  rules.arrows.NAME.homing=false (true or false)\n"));
}

static size_t expect_documented(const char *manual, const zeno_option_table *table, const void *defaults)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        char line[512] = "";
        FILE *stream = fmemopen(line, sizeof line, "w");
        fprintf(stream, "| `%s` | `", row->key);
        zeno_option_write(row, defaults, stream);
        fprintf(stream, "` | %s | %s |\n", zeno_option_range(row).text, row->help);
        fclose(stream);
        cr_expect(strstr(manual, line), "docs/configuration.md lacks this row:\n%s", line);
    }
    return table->count;
}

Test(settings, the_manual_lists_exactly_the_settings_in_the_tables)
{
    char *manual = read_text(DOCS_FOLDER "/configuration.md");
    zeno_settings defaults = zeno_settings_default();
    size_t expected = expect_documented(manual, &ZENO_SERVER_OPTIONS, &defaults);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        expected += expect_documented(manual, &ZENO_RULE_SECTIONS[i], &defaults.rules);
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++)
        expected += expect_documented(manual, &list->options, zeno_kind_obtain(list, &defaults.rules, "new"));

    size_t rows = 0;
    for (const char *row = strstr(manual, "\n| `"); row; row = strstr(row + 1, "\n| `"))
        rows++;
    cr_expect_eq(rows, expected);
    free(manual);
}
