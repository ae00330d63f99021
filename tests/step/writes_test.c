/* What a step writes, sound or not. */
#include "rules/rule_table.h"
#include "sim/world/game_step.h"
#include "step/trial.h"

#include <float.h>
#include <string.h>

TestSuite(writes, .fini = trial_close);

static void do_nothing(zeno_step_player *p)
{
    (void)p;
}

static zeno_body body_after_roaming(const zeno_step *step)
{
    trial_open(step, &(zeno_box){.center = {3, 0, 3}, .size = {9, 0.5, 9}, .rotation_degrees = {10, 0, 0}}, 1);
    rig_player *player = trial_join(LINK(.latency_ms = 50));
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);
    rig_run(trial.rig, 10);
    return *trial_body(player);
}

Test(writes, an_empty_step_changes_no_bit)
{
    zeno_body without = body_after_roaming(NULL);
    trial_close();
    zeno_body with = body_after_roaming(step_of(do_nothing));
    cr_assert(zeno_body_equal(&with, &without) && with.character.position.x != 0);
}

static void dash(zeno_step_player *p)
{
    if (p->held)
        p->carried = (zeno_vec3){10, 0, 0};
}

Test(writes, a_carried_velocity_adds_to_steering_and_ends_on_the_ground)
{
    trial_open(step_of(dash), NULL, 0);
    rig_player *player = trial_join(POOR_LINK);
    zeno_client_set_buttons(player->client, 1);
    rig_walk(player, 0, 1);
    rig_run(trial.rig, 0.5);
    const zeno_character *character = &trial_body(player)->character;
    cr_assert(character->velocity.x == 10 && character->velocity.z == 5 && character->grounded);
    zeno_client_set_buttons(player->client, 0);
    rig_run(trial.rig, 0.5);
    cr_assert(character->velocity.x == 0 && rig_all_corrections(player) == 0);
}

static double pick_wild(zeno_step_player *p)
{
    static const double wild[] = {NAN, INFINITY, -INFINITY, 1e300, -1e30, 1e5, 0, 0.5, 3, DBL_MIN};
    p->vars[1] = (int32_t)((uint32_t)p->vars[1] * 1664525U + 1013904223U);
    return wild[((uint32_t)p->vars[1] >> 16) % 10];
}

static zeno_vec3 wild_vector(zeno_step_player *p)
{
    double x = pick_wild(p);
    double y = pick_wild(p);
    return (zeno_vec3){x, y, pick_wild(p)};
}

static void write_anything(zeno_step_player *p)
{
    for (size_t offset = 0; offset < sizeof p->rules; offset += sizeof(float))
        memcpy((char *)&p->rules + offset, &(float){(float)pick_wild(p)}, sizeof(float));
    p->move = wild_vector(p);
    p->carried = wild_vector(p);
    p->velocity = wild_vector(p);
    p->launch = pick_wild(p) == 3 ? wild_vector(p) : p->launch;
    p->steering = pick_wild(p) > 0;
    zeno_vec3 to = wild_vector(p);
    p->vars[2] = p->sweep(p, p->position, to, pick_wild(p), NULL);
    p->vars[3] = p->sin(pick_wild(p)) + p->sqrt(pick_wild(p)) > 0.5;
    p->actions = UINT32_MAX;
    p->parameters = NULL;
}

Test(writes, no_value_makes_a_body_unsound_or_a_prediction_wrong)
{
    trial_open(step_of(write_anything), &(zeno_box){.center = {0, 3, 0}, .size = {9, 1, 9}}, 1);
    rig_player *player = rig_join(trial.rig, POOR_LINK);
    for (int i = 0; i < 100; i++) {
        rig_run(trial.rig, 0.05);
        cr_assert(zeno_body_is_sound(trial_body(player)));
    }
    assert_all_explained(player);
    for (uint32_t bit = 0; zeno_step_fault_name(bit) != NULL; bit++)
        cr_assert(trial.rig->world->step_faults >> bit & 1, "%s", zeno_step_fault_name(bit));
}

static float rule_value;
static size_t rule_offset;

static void write_rule(zeno_step_player *p)
{
    if (rule_offset == offsetof(zeno_step_rules, max_jumps))
        p->rules.max_jumps = rule_value < 0 ? UINT32_MAX : (uint32_t)rule_value;
    else
        memcpy((char *)&p->rules + rule_offset, &rule_value, sizeof rule_value);
}

static bool is_overruled(const char *name, float value)
{
    zeno_body body = {.alive = true};
    zeno_body_input input = {.scale = ZENO_FULL_SPEED, .step = step_of(write_rule)};
    rule_value = value;
    uint32_t faults = zeno_body_step(&body, NULL, &input, &trial.rig->world->move_context).faults;
    for (uint32_t bit = 0; zeno_step_fault_name(bit) != NULL; bit++)
        if ((faults >> bit & 1) && strcmp(zeno_step_fault_name(bit) + strlen("rules."), name) == 0)
            return true;
    return false;
}

Test(writes, each_rule_has_the_range_of_its_setting)
{
    static const char *const names[] = {
        "speed",         "run_multiplier", "ground_acceleration", "air_acceleration",   "jump_speed",
        "jump_cooldown", "max_jumps",      "max_slope",           "slope_acceleration", "gravity",
        "radius",        "height",         "step_height",         "knockback_friction"};
    trial_open(NULL, NULL, 0);
    cr_assert_eq(sizeof names / sizeof *names, sizeof(zeno_step_rules) / sizeof(float));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const zeno_option *setting = zeno_option_find(&ZENO_RULE_SECTIONS[0], names[i]);
        rule_offset = i * sizeof(float);
        cr_assert_eq(setting->offset, offsetof(zeno_rules, movement) + rule_offset, "%s", names[i]);
        float margin = setting->type == ZENO_OPTION_WHOLE ? 1 : 0.001f;
        cr_expect(!is_overruled(names[i], setting->least) && !is_overruled(names[i], setting->most), "%s", names[i]);
        cr_expect(is_overruled(names[i], setting->least - margin) && is_overruled(names[i], setting->most + margin),
                  "%s", names[i]);
    }
}

static void count_calls(zeno_step_player *p)
{
    static int32_t calls;
    p->vars[0] = calls++;
}

static bool named_the_var;

static void read_log(rig_player *player)
{
    named_the_var |= strstr(player->last_log_line, "vars[0] (first) is") != NULL;
}

Test(writes, a_step_that_keeps_a_global_is_unexplained_and_the_report_names_the_var)
{
    trial_open(step_of(count_calls), NULL, 0);
    rig_player *player = rig_join(trial.rig, LINK(.latency_ms = 50));
    player->after_tick = read_log;
    rig_run(trial.rig, 2);
    cr_assert(rig_corrections(player, ZENO_CORRECTION_UNEXPLAINED) > 0 && named_the_var);
}
