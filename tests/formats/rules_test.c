#include "base/random.h"
#include "formats/scratch.h"
#include "rules/kinds.h"
#include "settings/settings.h"
#include "wire/rule_codec.h"

SCRATCH_SUITE(rules);

static zeno_error error;

static void scramble(const zeno_option_table *table, void *object, zeno_random *random)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        float value = (float)zeno_random_between(random, row->least, row->most);
        if (row->type == ZENO_OPTION_WHOLE)
            value = (float)(int)value;
        else if (row->type != ZENO_OPTION_FLOAT)
            value = 1.0f - zeno_option_get(row, object);
        zeno_option_set(row, object, value);
    }
}

/* Full lists of kinds with the longest names, and every value away from its default. */
static zeno_rules largest_rules(zeno_random *random)
{
    zeno_rules rules = zeno_rules_default();
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        scramble(&ZENO_RULE_SECTIONS[i], &rules, random);
    rules.movement.height = 5;
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++) {
        while (zeno_kind_count(list, &rules) > 0)
            zeno_kind_remove(list, &rules, 0);
        for (char name[] = "afteen_letters_"; zeno_kind_count(list, &rules) < list->capacity; name[0]++)
            scramble(&list->options, zeno_kind_append(list, &rules, name), random);
    }
    return rules;
}

Test(rules, the_defaults_are_the_documented_game)
{
    zeno_rules rules = zeno_rules_default();
    const zeno_movement_rules movement = {5,      1.5f, 0,    0,    4.2f, 0.6f, 1, 50,    1,
                                          -9.81f, 0.2f, 1.8f, 0.3f, 8,    0.1f, 2, 0.01f, ZENO_PLAYER_COLLISION_NONE};
    cr_assert(zeno_rules_check(&rules, &error));
    cr_expect_arr_eq(&rules.movement, &movement, sizeof movement);
    cr_expect(rules.tick_rate == 60 && rules.time.global_cooldown_seconds == 8 && rules.match.health == 100);
    cr_expect(rules.skill_count == 3 && rules.skills[1].caster_exempt && rules.skills[2].time_scale == 0.25f);
    cr_expect(rules.arrows[0].damage == 40 && rules.arrows[1].homing && rules.arrows[2].speed == 40);
}

Test(rules, the_defaults_take_almost_no_room)
{
    zeno_rules rules = zeno_rules_default();
    zeno_rules decoded;
    uint8_t bytes[ZENO_RULES_MOST_BYTES];
    size_t size = zeno_rules_encode(&rules, bytes);
    cr_expect_leq(size, 32);
    cr_assert(zeno_rules_decode(bytes, size, &decoded));
    cr_expect_arr_eq(&decoded, &rules, sizeof rules);
}

Test(rules, the_largest_rules_fit_and_decode_to_the_same_bits)
{
    zeno_random random = {2};
    for (int round = 0; round < 50; round++) {
        zeno_rules rules = largest_rules(&random);
        zeno_rules decoded;
        uint8_t bytes[ZENO_RULES_MOST_BYTES];
        cr_assert(zeno_rules_decode(bytes, zeno_rules_encode(&rules, bytes), &decoded));
        cr_assert_arr_eq(&decoded, &rules, sizeof rules);
    }
}

Test(rules, cut_rules_are_refused_and_corrupted_ones_never_decode_out_of_range)
{
    zeno_random random = {3};
    zeno_rules rules = largest_rules(&random);
    uint8_t bytes[ZENO_RULES_MOST_BYTES];
    size_t size = zeno_rules_encode(&rules, bytes);
    for (size_t at = 0; at < size; at++) {
        cr_assert_not(zeno_rules_decode(bytes, at, &rules));
        uint8_t original = bytes[at];
        bytes[at] = (uint8_t)zeno_random_next(&random);
        cr_assert(!zeno_rules_decode(bytes, size, &rules) || zeno_rules_check(&rules, &error));
        bytes[at] = original;
    }
}

Test(rules, printed_settings_load_back_to_the_same_bits)
{
    zeno_random random = {4};
    for (int round = 0; round < 20; round++) {
        zeno_settings settings = zeno_settings_default();
        settings.rules = largest_rules(&random);
        for (size_t i = 0; i < ZENO_MOST_ARROW_KINDS; i++)
            *(i % 2 ? &settings.rules.arrows[i].speed : &settings.rules.arrows[i].flight_seconds) = 0;
        cr_assert(zeno_settings_set(&settings, "name", "\"caf\u00E9\" \\ /* <b>", &error));
        cr_assert(zeno_settings_set(&settings, "rules.skills.afteen_letters_", "null", &error));
        cr_assert(zeno_settings_set(&settings, "rules.skills.slow.duration", "1", &error));

        FILE *file = fopen("printed.json", "w");
        zeno_settings_write_json(&settings, file);
        fclose(file);
        zeno_settings loaded = zeno_settings_default();
        cr_assert(zeno_settings_read_file(&loaded, "printed.json", &error), "%s", error.message);
        cr_assert_arr_eq(&loaded, &settings, sizeof settings);
    }
}
