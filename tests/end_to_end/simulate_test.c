#include "end_to_end/game/libraries.h"
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <stdio.h>

TestSuite(simulate_game, .init = scratch_enter, .fini = scratch_remove);

#define SIMULATE "zeno-server", "simulate", "a.json"

/* Five ticks on a floor. A ' stands for a ". */
static void write_scenario(const char *members)
{
    char text[4096];
    snprintf(text, sizeof text,
             "{'ticks': 5, 'map': {'shapes': [{'box': {'center': [0, -0.5, 0], 'size': [90, 1, 90]}}]}, %s}", members);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\''))
        *quote = '"';
    scratch_write("a.json", text);
}

static double number_at(outcome result, size_t tick, const char *path)
{
    return json_number(skip_lines(result.data, tick), path);
}

Test(simulate_game, players_join_the_mode_and_then_stand_where_the_scenario_put_them)
{
    write_scenario("'players': [{'position': [8, 0, 9], 'yaw': 30}, {}]");
    scratch_write("mode.json", "{\"ammo\": 12}");
    outcome result = RUN(0, SIMULATE, MODE, "--mode-config", "mode.json", STEP("sound"));
    cr_expect_str_eq(result.messages, "player-0 joins dead\nplayer-1 joins dead\n");
    for (size_t tick = 0; tick <= 5; tick += 5) {
        cr_expect_eq(number_at(result, tick, "players.0.position.0"), 8);
        cr_expect_eq(number_at(result, tick, "players.0.yaw"), 30);
        cr_expect_eq(number_at(result, tick, "players.0.vars.3"), 12);
        cr_expect_eq(number_at(result, tick, "players.1.team"), 2);
        cr_expect_eq(number_at(result, tick, "players.1.position.2"), -4);
        cr_expect_eq(number_at(result, tick, "players.1.yaw"), 90);
    }
    expect_text(result.data, "\"kind\": 7, \"name\": \"the \\\"carpet\\\"\", \"position\": [2, 0, 0], \"yaw\": 30");
    expect_text(result.data, "\"status\": \"Warm-up\"");
}

Test(simulate_game, buttons_hold_and_each_rise_is_one_press)
{
    write_scenario("'rules': {'step': {'dash_speed': 20}}, 'players': [{}], 'script': ["
                   "{'tick': 1, 'buttons': 2}, {'tick': 3, 'buttons': 3}, {'tick': 3, 'buttons': 2},"
                   "{'tick': 4, 'pressed': 0}, {'tick': 4, 'buttons': 8}]");
    outcome result = RUN(0, SIMULATE, MODE, STEP("sound"));
    static const double presses[] = {0, 1, 1, 2, 2, 2};
    static const double heights[] = {1.8, 1, 1, 1, 1.8, 1.8};
    for (size_t tick = 0; tick <= 5; tick++) {
        cr_expect_eq(number_at(result, tick, "players.0.vars.0"), presses[tick]);
        cr_expect_float_eq(number_at(result, tick, "players.0.height"), heights[tick], 1e-6);
    }
    cr_expect_eq(number_at(result, 5, "players.0.vars.5"), 2 | 8);
    cr_expect_float_eq(number_at(result, 3, "players.0.velocity.0"), 20, 1e-4);
    cr_expect_eq(number_at(result, 3, "fields.2"), 1);
    expect_text(result.data, "{\"type\": \"action\", \"player\": 0, \"action\": 0, \"name\": \"dash\"");
    expect_text(result.messages, "warning: the step wrote a value to rules.speed");
}

Test(simulate_game, touching_replaces_the_entities_for_one_tick)
{
    write_scenario("'players': [{}], 'script': [{'tick': 1, 'pressed': 4, 'touching': [{'fields': [100]}]},"
                   "{'tick': 2, 'pressed': 4, 'touching': []}, {'tick': 3, 'pressed': 4}]");
    outcome result = RUN(0, SIMULATE, MODE, STEP("sound"));
    cr_expect_eq(number_at(result, 2, "players.0.vars.1"), -100);
    cr_expect_eq(number_at(result, 5, "players.0.vars.1"), -105);
    expect_text(RUN(2, SIMULATE).messages, "script[0].touching is for a game's step; give --step FILE");
}

Test(simulate_game, a_script_talks_to_the_mode_and_sets_vars_and_teams)
{
    write_scenario("'players': [{}], 'script': [{'tick': 2, 'message': [0, 255, 7], 'chat': 'hello'},"
                   "{'tick': 2, 'command': {'type': 'set_var', 'index': 15, 'number': -2147483648}},"
                   "{'tick': 3, 'command': {'type': 'set_team', 'number': 9}, 'message': 'hi'},"
                   "{'tick': 4, 'fire': {'arrow': 'lob', 'target': [9, 0, 0]}}]");
    outcome result = RUN(0, SIMULATE, MODE);
    expect_text(result.data, "{\"type\": \"message\", \"to\": 0, \"bytes\": [0, 255, 7]}, "
                             "{\"type\": \"chat\", \"player\": 0, \"text\": \"hello\"}]}");
    expect_text(result.data, "\"bytes\": [104, 105]}]}");
    expect_text(result.data, "\"status\": \"Heard\"");
    expect_text(result.data, "\"reason\": \"vetoed\"");
    cr_expect_eq(number_at(result, 2, "players.0.fields.1"), 3);
    cr_expect_eq(number_at(result, 2, "players.0.vars.15"), -2147483648.0);
    cr_expect_eq(number_at(result, 3, "players.0.team"), 9);
}

Test(simulate_game, checks_compare_a_few_values_of_the_trace)
{
    static const struct {
        const char *check, *failure;
    } cases[] = {
        {"'values': {'players.0.height': 1.8, 'status': 'Warm-up', 'players.0.alive': true, 'players.1': null}", NULL},
        {"'tick': 0, 'tolerance': 0.5, 'values': {'players.0': {'position': [1.4, 0, 0], 'team': 1}}", NULL},
        {"'tick': 2, 'values': {'events.*': {'type': 'action', 'name': 'dash'}, 'events.*.killer': null}", NULL},
        {"'tick': 0, 'values': {'players.0.position.0': 1.4}",
         "checks[0] fails on tick 0: players.0.position.0 should be 1.4, but the trace has 1\n"},
        {"'values': {'players.0.helth': 100, 'status': 'Over'}", "has no such value; 2 values differ in all"},
        {"'values': {'events.*.type': 'action'}",
         "on tick 5: events.*.type should be \"action\", but the trace has []"},
        {"'tick': 2, 'values': {'events.*.action': null}", "should be null"},
        {"'tick': 0, 'values': {'players.0.position': [1, 0]}", "should be [1,0]"},
        {"'values': {'players.0.alive': 1}", "but the trace has true"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char members[512];
        snprintf(members, sizeof members,
                 "'players': [{'position': [1, 0, 0]}], 'script': [{'tick': 2, 'buttons': 1}], 'checks': [{%s}]",
                 cases[i].check);
        write_scenario(members);
        outcome result = RUN(cases[i].failure != NULL, SIMULATE, MODE, STEP("sound"));
        cr_expect_eq(count_lines(result.data), 6);
        if (cases[i].failure != NULL)
            expect_text(result.messages, cases[i].failure);
    }
}

Test(simulate_game, a_mistake_is_named_and_nothing_runs)
{
#define SCRIPT(entry) "'players': [{}], 'script': [{'tick': 1, " entry "}]"
    static const struct {
        const char *members, *message;
    } mistakes[] = {
        {SCRIPT("'buttons': 65536"), "script[0].buttons is 65536"},
        {SCRIPT("'message': [256]"), "script[0].message[0] is 256"},
        {SCRIPT("'message': 3"), "a text or a list of bytes"},
        {SCRIPT("'chat': 'two\\nlines'"), "no control characters"},
        {SCRIPT("'touching': [{}, {}, {}, {}, {}, {}, {}, {}, {}]"), "script[0].touching"},
        {SCRIPT("'command': {'type': 'set_var', 'index': 16}"), "script[0].command.index is 16"},
        {SCRIPT("'command': {'type': 'set_team', 'number': 256}"), "out of range for a set_team"},
        {"'players': [{'state': {'vars[1]': 0.5}}]", "vars[1]"},
        {"'rules': {'step': {'dash_sped': 1}}", "a.json:1: rules.step.dash_sped"},
        {"'rules': {'step': {'dash_speed': 51}}", "a.json:1: rules.step.dash_speed"},
        {"'checks': [{'tick': 6, 'values': {'tick': 6}}]", "checks[0].tick is 6"},
        {"'checks': [{'values': {}}]", "is empty"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_scenario(mistakes[i].members);
        outcome result = RUN(2, SIMULATE, MODE, STEP("sound"));
        expect_text(result.messages, mistakes[i].message);
        cr_expect_str_empty(result.data);
    }
    write_scenario("'players': [{}]");
    scratch_write("mode.json", "{\"amo\": 12}");
    expect_text(RUN(2, SIMULATE, MODE, "--mode-config", "mode.json").messages, "amo");
    expect_text(RUN(2, SIMULATE, "--step", "gone.so").messages, "gone.so");
    expect_text(RUN(2, SIMULATE, "--mode", "gone.so").messages, "gone.so");
}

Test(simulate_game, a_config_or_a_forgotten_step_is_answered_with_what_would_do)
{
    write_scenario("'players': [{}], 'script': [{'tick': 1, 'buttons': 1}]");
    expect_text(RUN(2, SIMULATE, "--config", "server.json").messages, "put the map and the rules in the scenario");
    expect_text(RUN(0, SIMULATE, MODE).messages, "no step is loaded");
    cr_expect_null(strstr(RUN(0, SIMULATE, MODE, STEP("sound")).messages, "no step"));
    write_scenario("'players': [{}]");
    cr_expect_null(strstr(RUN(0, SIMULATE, MODE).messages, "no step"));
}

Test(simulate_game, an_expectation_that_leaves_out_the_steps_fields_passes)
{
    scratch_write("a.json", "{\"ticks\": 3, \"mode\": \"none\", \"rules\": {\"movement\": {\"gravity\": 0}},"
                            " \"players\": [{\"state\": {\"alive\": 1, \"position.y\": 4},"
                            " \"expect\": {\"alive\": 1, \"position.y\": 4}}]}");
    cr_expect_eq(count_lines(RUN(0, SIMULATE).data), 4);
}
