/* A step's parameters between a server and its clients. */
#include "rig/rig.h"
#include "rules/kinds.h"
#include "rules/parameters.h"

#include <criterion/criterion.h>
#include <string.h>

static zeno_error error;

/* The vars are as large on the wire as they can be. */
static void step(zeno_step_player *player)
{
    player->rules.speed = player->parameters[31];
    for (int i = 0; i < ZENO_STEP_VARS; i++)
        player->vars[i] = INT32_MIN + i;
    player->rules.height = 4;
    player->rules.radius = 0.3f;
    player->carried.x = player->carried.z = 0.1;
    player->allowed_arrows = player->allowed_skills = 0;
}

static const zeno_step *fullest_step(void)
{
    static char names[ZENO_STEP_MOST_PARAMETERS][24];
    static zeno_step fullest = {ZENO_STEP_VERSION, "fullest", "1", .step = step};
    for (unsigned char i = 0; i < ZENO_STEP_MOST_PARAMETERS; i++) {
        snprintf(names[i], sizeof names[i], "a_name_of_23_letters_%02d", i % 100);
        fullest.parameters[i] = (zeno_step_parameter){names[i], 2, 1, 10};
    }
    return &fullest;
}

#define SPEED_KEY "rules.step.a_name_of_23_letters_31"

static void change_every_row(const zeno_option_table *table, void *object)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        float value = zeno_option_get(row, object);
        float nudge = row->type == ZENO_OPTION_FLOAT ? (row->most - row->least) / 256 : 1;
        zeno_option_set(row, object, row->type == ZENO_OPTION_BOOL ? 1 - value : value + nudge);
    }
}

static zeno_rules largest_rules(void)
{
    zeno_rules rules = zeno_rules_default();
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        change_every_row(&ZENO_RULE_SECTIONS[i], &rules);
    rules.skill_count = rules.arrow_kind_count = 0;
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++)
        for (char name[] = "afteen_letters_"; zeno_kind_count(list, &rules) < list->capacity; name[0]++)
            change_every_row(&list->options, zeno_kind_append(list, &rules, name));
    cr_assert(zeno_step_bind(fullest_step(), &rules, &error) && zeno_rules_check(&rules, &error), "%s", error.message);
    return rules;
}

static double rule_of(const rig_player *player, const char *key)
{
    zeno_client_rule rule;
    cr_assert(zeno_client_get_rule(player->client, key, &rule), "%s", key);
    return rule.value;
}

static zeno_rejection let_tune(void *context, const zeno_join_request *request, zeno_grant *grant, zeno_error *why)
{
    (void)context, (void)request, (void)why;
    grant->may_tune = true;
    return ZENO_REJECTION_NONE;
}

Test(parameters, a_client_reads_tunes_and_saves_them_by_name_and_is_not_corrected)
{
    rig_options options = rig_default_options();
    options.step = fullest_step();
    options.authorizer.inspect = let_tune;
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, (zeno_link_conditions){.latency_ms = 100});
    zeno_client_rule rule;
    cr_assert(zeno_client_get_rule(player->client, SPEED_KEY, &rule));
    cr_expect(rule.value == 2 && rule.least == 1 && rule.most == 10 && !rule.is_whole);
    cr_expect_not(zeno_client_get_rule(player->client, "rules.step.absent", &rule));
    cr_expect_not(zeno_client_tune(player->client, SPEED_KEY, 11));

    rig_walk(player, 1, 0);
    rig_run(rig, 1);
    uint64_t corrections = rig_all_corrections(player);
    cr_assert(zeno_client_tune(player->client, SPEED_KEY, 8));
    rig_run(rig, 2);
    cr_expect_eq(rule_of(player, SPEED_KEY), 8);
    cr_expect_float_eq(rig_on_server(player)->body.character.velocity.x, 8, 0.2);
    cr_expect_eq(rig_all_corrections(player), corrections);
    char config[8192];
    zeno_client_write_config(player->client, config, sizeof config);
    cr_expect_not_null(strstr(config, "\"a_name_of_23_letters_31\": 8\n"), "%s", config);
    rig_destroy(rig);
}

Test(parameters, the_largest_rules_take_the_stated_room_and_no_damaged_form_passes_unchecked)
{
    zeno_rules rules = largest_rules();
    zeno_rules decoded;
    uint8_t bytes[ZENO_RULES_MOST_BYTES];
    cr_assert_eq(zeno_rules_encode(&rules, bytes), sizeof bytes);
    cr_assert(zeno_rules_decode(bytes, sizeof bytes, &decoded));
    cr_expect_eq(decoded.parameter_count, 32);
    cr_expect_arr_eq(decoded.parameters, rules.parameters, sizeof rules.parameters);
    cr_expect_not(zeno_rules_decode(bytes, sizeof bytes - 4, &decoded));
    memset(bytes + sizeof bytes - 4, 0xff, 4);
    cr_expect_not(zeno_rules_decode(bytes, sizeof bytes, &decoded), "a NaN");
}

/* Whoever joins while a change is pending needs the rules, the timeline and their body all at once. */
Test(parameters, the_largest_rules_reach_a_client_who_needs_everything_else_too)
{
    rig_options options = rig_default_options();
    options.step = fullest_step();
    options.settings.rules = largest_rules();
    memset(options.settings.name, 'n', sizeof options.settings.name - 1);
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, (zeno_link_conditions){.latency_ms = 100, .loss_percent = 10});
    rig_walk(player, 0.6f, 0.8f);
    zeno_rules rules = options.settings.rules;
    for (int speed = 3; speed <= 10; speed++) {
        rules.parameters[31] = (float)speed;
        cr_assert(zeno_match_change_rules(rig->match, &rules, &error));
        rig_knock_back(player, (zeno_vector){1, 9, 1}, 0.3f);
        rig_player *newcomer = rig_join(rig, (zeno_link_conditions){.latency_ms = 20});
        rig_run(rig, 1.5);
        cr_expect(rule_of(player, SPEED_KEY) == speed && rule_of(newcomer, SPEED_KEY) == speed);
        cr_expect_eq(rig_corrections(newcomer, ZENO_CORRECTION_UNEXPLAINED), 0);
    }
    cr_expect_eq(rig_corrections(player, ZENO_CORRECTION_UNEXPLAINED), 0);
    rig_destroy(rig);
}

/* Fills the timeline, and moves the player unannounced, so that each snapshot needs both. */
static void crowd_the_head(rig *rig)
{
    zeno_world *world = (zeno_world *)rig->world;
    world->timeline.revision++;
    world->timeline.effect_count = ZENO_MOST_TIME_EFFECTS;
    for (int i = 0; i < ZENO_MOST_TIME_EFFECTS; i++)
        world->timeline.effects[i] = (zeno_time_effect){1 << 20, 1 << 21, 1000, 60, 1, true};
    world->players[rig_id(&rig->players[0])].body.character.position.x += 0.01;
}

Test(parameters, rules_that_find_no_room_in_a_snapshot_wait_for_the_next_that_has_it)
{
    rig_options options = rig_default_options();
    options.step = fullest_step();
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, (zeno_link_conditions){.latency_ms = 20});
    rig_knock_back(player, (zeno_vector){1, 30, 1}, 3);
    rig->after_tick = crowd_the_head;
    rig_run(rig, 0.3);
    zeno_rules rules = largest_rules();
    rules.parameters[31] = 9;
    cr_assert(zeno_match_change_rules(rig->match, &rules, &error));
    uint64_t before = zeno_client_get_statistics(player->client).snapshots;
    rig_run(rig, 0.3);
    cr_expect_geq(zeno_client_get_statistics(player->client).snapshots, before + 8);

    rig->after_tick = NULL;
    rig_run(rig, 1);
    cr_expect_eq(rule_of(player, SPEED_KEY), 9);
    rig_destroy(rig);
}

Test(parameters, rules_as_the_first_release_recorded_them_have_none_and_keep_their_meaning)
{
    /* 60 Hz, three sections unchanged, no skills, and the first default arrow with its eighth row, the damage, at 7. */
    static const uint8_t bytes[] = {60, 0, 0, 0, 0, 0, 0, 1, 0x80, 0x80, 0, 0, 0, 0xe0, 0x40};
    zeno_rules rules;
    cr_assert(zeno_rules_decode(bytes, sizeof bytes, &rules));
    cr_expect(rules.parameter_count == 0 && rules.arrow_kind_count == 1 && rules.arrows[0].damage == 7);
}
