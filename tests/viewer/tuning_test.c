#include "rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

#define SPEED "rules.movement.speed"

static const zeno_link_conditions NEAR = {.latency_ms = 20};
static const zeno_link_conditions FAR = {.latency_ms = 200, .jitter_ms = 10, .loss_percent = 2};

/* Only the first to knock is granted tuning. */
static zeno_rejection grant_first(void *context, const zeno_join_request *applicant, zeno_grant *pass, zeno_error *why)
{
    (void)applicant;
    (void)why;
    pass->may_tune = (*(int *)context)++ == 0;
    return ZENO_REJECTION_NONE;
}

static rig *match;
static rig_player *tuner;
static rig_player *guest;

static void set_up(void)
{
    static int knocks;
    rig_options options = rig_default_options();
    options.authorizer = (zeno_authorizer){&knocks, .inspect = grant_first};
    match = rig_create(&options);
    tuner = rig_join(match, NEAR);
    guest = rig_join(match, FAR);
    rig_run(match, 3.0);
}

static void tear_down(void)
{
    rig_destroy(match);
}

TestSuite(tuning, .init = set_up, .fini = tear_down);

static double rule_of(const rig_player *player, const char *key)
{
    zeno_client_rule rule;
    cr_assert(zeno_client_get_rule(player->client, key, &rule), "%s", key);
    return rule.value;
}

static void note_predicted_change(rig_player *player)
{
    zeno_tick *first = player->context;
    zeno_client_self self = rig_self(player);
    if (*first == 0 && self.player.velocity.x > 7.9)
        *first = self.tick;
}

static void note_true_changes(rig *served)
{
    zeno_tick *first = served->context;
    for (size_t i = 0; i < served->player_count; i++) {
        if (first[i] == 0 && rig_on_server(&served->players[i])->body.character.velocity.x > 7.9f)
            first[i] = served->world->tick;
    }
}

Test(tuning, a_change_holds_for_everybody_from_one_tick_and_corrects_nobody)
{
    zeno_tick predicted[2] = {0};
    zeno_tick served[2] = {0};
    match->context = served;
    match->after_tick = note_true_changes;
    for (size_t i = 0; i < 2; i++) {
        match->players[i].context = &predicted[i];
        match->players[i].after_tick = note_predicted_change;
        rig_walk(&match->players[i], 1, 0);
    }
    rig_run(match, 1.0);
    uint64_t corrections = rig_all_corrections(tuner) + rig_all_corrections(guest);
    cr_assert(zeno_client_tune(tuner->client, SPEED, 8.0));
    rig_run(match, 2.0);

    cr_assert_gt(served[0], 0);
    cr_expect_eq(served[1], served[0]);
    cr_expect_eq(predicted[0], served[0]);
    cr_expect_eq(predicted[1], served[0]);
    cr_expect_eq(rig_all_corrections(tuner) + rig_all_corrections(guest), corrections);
}

Test(tuning, the_library_refuses_a_client_that_was_not_granted_it)
{
    cr_assert(zeno_client_get_status(tuner->client).may_tune);
    cr_assert_not(zeno_client_get_status(guest->client).may_tune);
    cr_expect_not(zeno_client_tune(guest->client, SPEED, 8.0));
}

Test(tuning, the_server_refuses_a_client_that_only_believes_it_may)
{
    guest->client->session.welcome.may_tune = true;
    cr_assert(zeno_client_tune(guest->client, SPEED, 8.0));
    cr_assert(zeno_client_tune(guest->client, "time_scale", 0.0));
    rig_run(match, 3.0);
    cr_expect_eq(zeno_match_count(match->match)->messages_refused, 2);
    cr_expect_eq(match->world->rules.movement.speed, 5.0f);
    cr_expect_eq(match->world->scale, ZENO_FULL_SPEED);
    cr_expect_eq(rig_state(guest), ZENO_CLIENT_PLAYING);
}

Test(tuning, values_that_a_rule_does_not_allow_are_refused)
{
    cr_expect_not(zeno_client_tune(tuner->client, SPEED, 51.0));
    cr_expect_not(zeno_client_tune(tuner->client, SPEED, NAN));
    cr_expect_not(zeno_client_tune(tuner->client, "rules.movement.max_jumps", 1.5));
    cr_expect_not(zeno_client_tune(tuner->client, "time_scale", 1.5));
    cr_expect_not(zeno_client_tune(tuner->client, "max_players", 2.0));

    /* In its own range, but less than twice the radius. */
    cr_assert(zeno_client_tune(tuner->client, "rules.movement.height", 0.3));
    rig_run(match, 2.0);
    cr_expect_eq(match->world->rules.movement.height, 1.8f);
}

Test(tuning, every_slider_reaches_every_client_and_a_late_one)
{
    static const struct {
        const char *key;
        double value;
    } changes[] = {
        {SPEED, 7.5},
        {"rules.movement.run_multiplier", 2.0},
        {"rules.movement.jump_speed", 6.0},
        {"rules.movement.max_jumps", 2.0},
        {"rules.movement.max_slope", 35.0},
        {"rules.movement.slope_acceleration", 0.5},
        {"time_scale", 0.25},
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        cr_assert(zeno_client_tune(tuner->client, changes[i].key, changes[i].value));
    rig_run(match, 3.0);
    rig_player *latecomer = rig_join(match, NEAR);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        cr_expect_eq(rule_of(guest, changes[i].key), changes[i].value, "%s", changes[i].key);
        cr_expect_eq(rule_of(latecomer, changes[i].key), changes[i].value, "%s", changes[i].key);
    }
}

Test(tuning, a_slider_dragged_on_every_frame_ends_at_its_last_value)
{
    rig_give_brain(guest, ZENO_BEHAVIOR_ROAM);
    for (int step = 0; step <= 1000; step++) {
        cr_assert(zeno_client_tune(tuner->client, SPEED, 5.0 + step / 250.0));
        rig_run(match, 0.004);
    }
    rig_run(match, 2.0);
    cr_expect_eq(rule_of(guest, SPEED), 9.0);
    cr_expect_eq(zeno_match_count(match->match)->messages_refused, 0);
    cr_expect_eq(rig_corrections(guest, ZENO_CORRECTION_RULES), 0);
    cr_expect_eq(rig_corrections(guest, ZENO_CORRECTION_UNEXPLAINED), 0);
}

Test(tuning, the_config_has_the_change_and_is_cut_as_snprintf_would)
{
    cr_assert(zeno_client_tune(tuner->client, SPEED, 7.5));
    rig_run(match, 2.0);
    char whole[8192];
    char start[8];
    size_t length = zeno_client_write_config(guest->client, whole, sizeof whole);
    cr_assert_eq(strlen(whole), length);
    cr_expect_not_null(strstr(whole, "\"speed\": 7.5"), "%s", whole);
    cr_expect_eq(zeno_client_write_config(guest->client, start, sizeof start), length);
    cr_expect_eq(strlen(start), sizeof start - 1);
}
