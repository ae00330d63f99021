#include "formats/scratch.h"
#include "scenario/scenario.h"
#include "scenario/script.h"

#include <cJSON.h>
#include <stdlib.h>

#define EXAMPLE(name) SCENARIO_FOLDER "/" name ".json"

static zeno_error error;
static zeno_scenario *scenario;

static void finish(void)
{
    zeno_scenario_destroy(scenario);
    scratch_leave();
}

TestSuite(scenario, .init = scratch_enter, .fini = finish);

static const zeno_world *load(const char *path)
{
    zeno_scenario_destroy(scenario);
    scenario = zeno_scenario_load(path, ZENO_SIMD_BEST, &error);
    cr_assert_not_null(scenario, "%s", error.message);
    return zeno_scenario_world(scenario);
}

static const zeno_character *after_tick(zeno_tick tick, zeno_player_id player)
{
    const zeno_world *world = zeno_scenario_world(scenario);
    while (world->tick < tick)
        cr_assert(zeno_scenario_step(scenario));
    return &world->players[player].body.character;
}

static char *trace_of(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    cr_assert(zeno_scenario_simulate(path, stream, &error), "%s", error.message);
    fclose(stream);
    return text;
}

static const cJSON *player_field(const cJSON *line, int player, const char *key)
{
    return cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(line, "players"), player), key);
}

Test(scenario, the_trace_has_a_line_for_each_tick_whose_numbers_read_back_exactly)
{
    char *trace = trace_of(EXAMPLE("arrows"));
    load(EXAMPLE("arrows"));
    zeno_tick tick = 0;
    for (const char *text = trace; *text; text = strchr(text, '\n') + 1, tick++) {
        cJSON *line = cJSON_Parse(text);
        const zeno_character *walker = after_tick(tick, 2);
        cr_assert_eq(cJSON_GetNumberValue(cJSON_GetObjectItem(line, "tick")), tick);
        cr_assert_eq(cJSON_GetNumberValue(cJSON_GetArrayItem(player_field(line, 2, "position"), 0)),
                     walker->position.x);
        cr_assert_eq((float)cJSON_GetNumberValue(cJSON_GetArrayItem(player_field(line, 2, "velocity"), 2)),
                     walker->velocity.z);
        cJSON_Delete(line);
    }
    cr_expect_eq(tick, 221);
    free(trace);
}

Test(scenario, line_zero_is_the_start_with_every_state_field_and_no_events)
{
    static const char *const fields[] = {
        "yaw",          "pitch",           "moving",         "running",         "grounded",      "on_steep_slope",
        "jumping",      "forward_blocked", "out_of_control", "ground_distance", "ground_normal", "ground_slope",
        "slope_factor", "forward_slope",   "alive",          "score",           "health"};
    char *trace = trace_of(scratch_json(
        "a.json", "{'ticks': 0, 'players': [{'position': [0.1, 5, 0], 'velocity': [1, 2, 3], 'yaw': 30}]}"));
    cr_expect(strstr(trace, "{\"tick\": 0, \"time_scale\": 1, \"hash\": \"") == trace);
    cr_expect(strstr(trace, "\"position\": [0.10000000000000001, 5, 0], \"velocity\": [1, 2, 3]"), "%s", trace);
    cr_expect(strstr(trace, "\"yaw\": 30, \"pitch\": 0"), "%s", trace);
    cr_expect(strstr(trace, "\"arrows\": [], \"events\": []}\n"));
    cJSON *line = cJSON_Parse(trace);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        cr_expect_not_null(player_field(line, 0, fields[i]), "%s", fields[i]);
    cJSON_Delete(line);
    free(trace);
}

Test(scenario, an_entry_acts_before_its_tick_is_stepped)
{
    const zeno_world *world = load(scratch_json(
        "a.json", "{'ticks': 3, 'rules': {'movement': {'gravity': 0}}, 'players': [{}], 'script': ["
                  "{'tick': 3, 'time_scale': 0.5}, {'tick': 2, 'knockback': {'impulse': [6, 0, 0], 'seconds': 1}}]}"));
    cr_expect_eq(after_tick(1, 0)->position.x, 0);
    cr_expect_float_eq(after_tick(2, 0)->position.x, 0.1, 1e-6);
    cr_expect(world->event_count == 1 && world->events[0].type == ZENO_EVENT_KNOCKBACK);
    cr_expect_float_eq(after_tick(3, 0)->position.x, 0.15, 1e-6);
    cr_expect(world->scale == ZENO_FULL_SPEED / 2 && world->event_count == 0);
    cr_expect_not(zeno_scenario_step(scenario));
}

Test(scenario, the_examples_of_movement_do_what_they_say)
{
    load(EXAMPLE("slopes"));
    cr_expect_float_eq(zeno_vector_length(after_tick(180, 0)->velocity), 3.75, 0.01);
    cr_expect_gt(after_tick(180, 1)->position.y, 4);
    cr_expect_lt(after_tick(180, 2)->position.y, 0.02);

    load(EXAMPLE("stairs"));
    cr_expect_float_eq(after_tick(70, 0)->position.y, 1, 0.01);
    cr_expect_float_eq(after_tick(150, 0)->position.y, 0, 0.01);
    cr_expect_float_eq(after_tick(150, 1)->position.y, 0.8, 0.01);

    const zeno_world *world = load(EXAMPLE("knockbacks"));
    cr_expect_float_eq(after_tick(99, 0)->position.z, -19.8, 0.01);
    cr_expect_eq(after_tick(250, 0)->position.x, 5);
    cr_expect_not(world->players[1].body.alive);
    cr_expect(after_tick(420, 1)->grounded && world->players[1].body.alive);
}

Test(scenario, the_examples_of_skills_and_arrows_do_what_they_say)
{
    const zeno_world *world = load(EXAMPLE("freezes"));
    double frozen_height = after_tick(30, 1)->position.y;
    cr_expect(frozen_height > 0.5 && after_tick(140, 1)->position.y == frozen_height && world->flying_count == 1);
    after_tick(300, 0);
    cr_expect(world->players[0].scale == 0 && world->players[1].scale == ZENO_FULL_SPEED);
    after_tick(510, 0);
    cr_expect_eq(world->scale, ZENO_FULL_SPEED / 8);

    world = load(EXAMPLE("arrows"));
    after_tick(220, 0);
    static const int32_t health[] = {100, 100 - 40, 100 - 15, 100 - 20, 100 - 5};
    for (size_t i = 0; i < COUNT_OF(health); i++)
        cr_expect_eq(world->players[i].health, health[i], "player %zu has %d", i, world->players[i].health);
}

Test(scenario, the_portable_path_gives_the_same_hashes)
{
    static const char *const paths[] = {EXAMPLE("slopes"), EXAMPLE("stairs"), EXAMPLE("knockbacks"), EXAMPLE("freezes"),
                                        EXAMPLE("arrows")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const zeno_world *best = load(paths[i]);
        zeno_scenario *portable = zeno_scenario_load(paths[i], ZENO_SIMD_PORTABLE, &error);
        const zeno_world *world = zeno_scenario_world(portable);
        cr_assert_eq(zeno_collision_simd(world->move_context.collision), ZENO_SIMD_PORTABLE);
        while (zeno_scenario_step(scenario) && zeno_scenario_step(portable))
            cr_assert_eq(zeno_world_hash(world), zeno_world_hash(best));
        zeno_scenario_destroy(portable);
    }
}

Test(scenario, a_mistake_is_named)
{
#define SCRIPT(entry) "{'ticks': 1, 'players': [{}, {}], 'script': [\n{'tick': 1, " entry "}]}"
    static const mistake mistakes[] = {
        {"{}", "a.json:1: the file needs \"ticks\""},
        {"{'ticks': 1, 'map': 'gone.json'}", "a.json:1: map does not load: gone.json: cannot open it"},
        {"{'ticks': 1, 'rules': {'movement': {'height': 0.3}}}", "a.json: rules.movement.height is 0.3"},
        {SCRIPT("'player': 2"), "a.json:2: script[0].player is 2; it must be from 0 to 1"},
        {SCRIPT("'jump': true"), "script[0] needs \"player\""},
        {SCRIPT("'player': 0, 'skill': 'freez'"), "did you mean freeze?"},
        {SCRIPT("'player': 0, 'fire': {'arrow': 'lob'}"), "needs a \"target\" or a \"target_player\""},
        {SCRIPT("'player': 0, 'fire': {'arrow': 'homing', 'target': [0, 0, 0]}"), "needs \"target_player\""},
        {SCRIPT("'time_scale': 2"), "it must be from 0 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        cr_expect_null(zeno_scenario_load(scratch_json("a.json", mistakes[i].json), ZENO_SIMD_BEST, &error));
        expect_message(error, mistakes[i].message);
    }
}

Test(scenario, the_most_that_the_reader_allows_runs)
{
    load(scratch_json("a.json", "{'ticks': 2, 'players': [{'position': [1e5, 1e5, -1e5], 'velocity': [1e4, 1e4, 1e4]}],"
                                "'script': [{'tick': 1, 'teleport': [-1e5, 1e5, 1e5], 'stun': 3600,"
                                "'knockback': {'impulse': [1e4, 1e4, -1e4], 'seconds': 3600}}]}"));
    cr_expect_gt(after_tick(2, 0)->position.y, 1e5);
}

Test(scenario, a_trace_that_cannot_be_written_is_a_failure)
{
    FILE *full = fopen("/dev/full", "w");
    cr_expect_not(zeno_scenario_simulate(EXAMPLE("stairs"), full, &error));
    expect_message(error, "cannot write the trace: No space left");
    fclose(full);
}

Test(scenario, a_client_script_is_sorted_and_keeps_names_as_text)
{
#define ENTRIES "[{'tick': 9, 'skill': 'haste'}, {'tick': 2, 'move': [3, 4]}, {'tick': 2, 'stop': true}]"
    static const char *const forms[] = {ENTRIES, "{'ticks': 9, 'script': " ENTRIES "}"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        zeno_script *script = zeno_script_load(scratch_json("a.json", forms[i]), &error);
        cr_assert(script && script->count == 3, "%s", error.message);
        cr_expect(script->entries[0].move_x == 0.75f && script->entries[0].move_z == 1.0f);
        cr_expect(script->entries[1].has_move && script->entries[1].move_x == 0);
        cr_expect_str_eq(script->entries[2].skill, "haste");
        zeno_script_destroy(script);
    }
}
