#include "library/platform/platform.h"
#include "map/arena.h"
#include "rig/rig.h"
#include "scenario/scenario.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const zeno_link_conditions STEADY = {.latency_ms = 100};
static const zeno_link_conditions POOR = {
    .latency_ms = 100, .jitter_ms = 20, .loss_percent = 5, .duplicate_percent = 2};

static rig *rig_in_arena(rig_options options)
{
    zeno_error error;
    options.map = zeno_arena_create(&error);
    return rig_create(&options);
}

static void assert_only_cause(const rig_player *player, zeno_correction_cause cause, uint64_t count)
{
    cr_assert_eq(rig_corrections(player, cause), count, "%d", (int)rig_corrections(player, cause));
    cr_assert_eq(rig_all_corrections(player), count);
}

Test(attribution, on_a_steady_link_a_roaming_player_is_never_corrected)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, STEADY);
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);
    rig_run(rig, 30);
    cr_assert_geq(zeno_client_get_statistics(player->client).predicted_ticks, 1790);
    cr_assert_geq(player->events[ZENO_CLIENT_EVENT_JUMP], 5);
    cr_assert_eq(player->events[ZENO_CLIENT_EVENT_JUMP], zeno_match_count(rig->match)->events[ZENO_EVENT_JUMP]);
    cr_assert_eq(rig_all_corrections(player), 0);
    rig_destroy(rig);
}

Test(attribution, one_knockback_is_one_correction)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, STEADY);
    rig_walk(player, 1, 0);
    rig_run(rig, 1);
    rig_knock_back(player, (zeno_vector){0, 4, 6}, 0.5f);
    rig_run(rig, 2);
    assert_only_cause(player, ZENO_CORRECTION_KNOCKBACK, 1);
    cr_assert_eq(player->events[ZENO_CLIENT_EVENT_KNOCKBACK], 1);
    rig_destroy(rig);
}

Test(attribution, a_teleport_counts_as_a_respawn)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, STEADY);
    rig_place(player, 50, 0, 50);
    rig_run(rig, 1);
    assert_only_cause(player, ZENO_CORRECTION_RESPAWN, 1);
    rig_destroy(rig);
}

static void knock_about(rig_player *player)
{
    for (int i = 0; i < 10; i++) {
        rig_knock_back(player, (zeno_vector){i % 2 == 0 ? 3.0f : -3.0f, 3, 0}, 0.3f);
        rig_run(player->rig, 0.2);
    }
}

/* The rules that the client was told stay as they are, as they would with a faulty build. */
static void weaken_gravity(rig_player *player)
{
    zeno_rule_set *edition = &player->client->tick_rules.latest;
    zeno_movement_rules rules = edition->rules.movement;
    rules.gravity += 1e-5f;
    edition->context = zeno_move_context_make(edition->context.collision, &rules, 60);
}

/* Every mismatch here has a knockback in its journal too, which must not be allowed to take the blame. */
Test(attribution, slightly_other_physics_is_unexplained_even_amid_knockbacks)
{
    rig *rig = rig_create(NULL);
    rig_player *honest = rig_join(rig, POOR);
    rig_player *odd = rig_join(rig, POOR);
    weaken_gravity(odd);

    knock_about(honest);
    knock_about(odd);
    rig_run(rig, 4);
    cr_assert_geq(rig_corrections(honest, ZENO_CORRECTION_KNOCKBACK), 9);
    cr_assert_eq(rig_corrections(honest, ZENO_CORRECTION_UNEXPLAINED), 0);
    cr_assert_geq(rig_corrections(odd, ZENO_CORRECTION_UNEXPLAINED), 10);
    cr_assert_not_null(strstr(odd->last_log_line, "unexplained correction on tick"), "%s", odd->last_log_line);
    cr_assert_not_null(strstr(odd->last_log_line, "position."), "%s", odd->last_log_line);
    cr_assert(zeno_body_equal(&zeno_prediction_newest(&odd->client->prediction)->body, &rig_on_server(odd)->body));
    rig_destroy(rig);
}

static bool scenario_ends_as_expected(const char *path, zeno_error *error)
{
    zeno_scenario *scenario = zeno_scenario_load(path, ZENO_SIMD_BEST, error);
    cr_assert_not_null(scenario, "%s", error->message);
    while (zeno_scenario_step(scenario))
        continue;
    bool expected = zeno_scenario_check(scenario, error);
    zeno_scenario_destroy(scenario);
    return expected;
}

/* Returns whether the scenario that the client writes ends in the server's state. */
static bool reproduce(bool with_the_clients_physics, zeno_error *error)
{
    char directory[] = "/tmp/zeno-reproduction-XXXXXX";
    cr_assert_not_null(mkdtemp(directory));
    rig *rig = rig_in_arena(rig_default_options());
    rig_player *odd = rig_join(rig, POOR);
    odd->client->options.reproduction_directory = directory;
    odd->client->prediction.divergences_reported = 2; /* so that it writes only one */
    rig_walk(odd, 0.3f, -0.8f);
    rig_run(rig, 1);
    weaken_gravity(odd);
    if (with_the_clients_physics)
        odd->client->tick_rules.latest.rules.movement = odd->client->tick_rules.latest.context.rules;
    for (int i = 0; i < 300 && odd->last_log_line[0] == '\0'; i++) {
        rig_knock_back(odd, (zeno_vector){0.1f, 0.4f, 0}, 0.02f);
        rig_run(rig, 0.03);
    }
    const char *path = strstr(odd->last_log_line, directory);
    cr_assert_not_null(path, "%s", odd->last_log_line);
    bool expected = scenario_ends_as_expected(path, error);

    unlink(path);
    zeno_platform_trim_directory(directory, zeno_map_file_name_of(rig->options.map->hash).text, 0);
    rmdir(directory);
    rig_destroy(rig);
    return expected;
}

Test(attribution, no_scenario_is_offered_for_an_unexplained_correction_near_a_mover)
{
    rig_options options = rig_default_options();
    rig *rig = rig_create(&options);
    rig_player *odd = rig_join(rig, POOR);
    odd->client->options.reproduction_directory = "/nonexistent";
    zeno_entity_state deck = {.shape = ZENO_SHAPE_BOX,
                              .solid = true,
                              .predicted = true,
                              .carrier = ZENO_NO_PLAYER,
                              .marker = ZENO_STATE_NO_MARKER,
                              .extent = {100, 0.2f, 100}};
    rig_run(rig, 1);
    zeno_entities_add(rig->world->entities, &deck, rig->world->tick + 1);
    rig_place(odd, 0, 0.2, 0);
    rig_run(rig, 1);
    weaken_gravity(odd);
    for (int i = 0; i < 300 && odd->last_log_line[0] == '\0'; i++) {
        rig_knock_back(odd, (zeno_vector){0.1f, 0.4f, 0}, 0.02f);
        rig_run(rig, 0.03);
    }
    cr_expect_str_eq(odd->last_log_line,
                     "no scenario can reproduce it, because the player was near a mover or a bubble");
    rig_destroy(rig);
}

Test(attribution, the_scenario_for_an_unexplained_correction_passes_with_the_servers_physics_and_fails_with_the_clients)
{
    zeno_error error;
    cr_assert(reproduce(false, &error), "%s", error.message);
    cr_assert_not(reproduce(true, &error));
    cr_assert_not_null(strstr(error.message, "player 0 does not end as expected: position."), "%s", error.message);
}

Test(attribution, a_journal_that_overflows_in_a_stall_is_a_resync)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, STEADY);
    rig_set_link(player, (zeno_link_conditions){.loss_percent = 100});
    for (int i = 0; i < 150; i++) {
        rig_knock_back(player, (zeno_vector){0.1f, 0, 0}, 0.1f);
        rig_run(rig, 1.0 / 60);
    }
    rig_run(rig, 1);
    rig_set_link(player, STEADY);
    rig_run(rig, 2);
    assert_only_cause(player, ZENO_CORRECTION_RESYNC, 1);
    rig_destroy(rig);
}

Test(attribution, a_turn_whose_inputs_were_lost_is_a_late_input)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, STEADY);
    rig_run(rig, 2);
    rig_set_link(player, (zeno_link_conditions){.latency_ms = 100, .loss_percent = 100});
    rig_walk(player, 1, 0);
    rig_run(rig, 0.1);
    rig_set_link(player, STEADY);
    rig_run(rig, 2);
    cr_assert_geq(rig_corrections(player, ZENO_CORRECTION_LATE_INPUT), 1);
    cr_assert_eq(rig_all_corrections(player), rig_corrections(player, ZENO_CORRECTION_LATE_INPUT));
    rig_destroy(rig);
}

Test(attribution, being_pushed_by_another_player_is_a_contact)
{
    rig_options options = rig_default_options();
    options.settings.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    rig *rig = rig_create(&options);
    rig_player *standing = rig_join(rig, STEADY);
    zeno_xyz place = rig_self(standing).exact_position;
    rig_place(rig_join(rig, STEADY), place.x + 0.1, 0, place.z);
    rig_run(rig, 2);
    cr_assert_geq(rig_corrections(standing, ZENO_CORRECTION_CONTACT), 1);
    cr_assert_eq(rig_all_corrections(standing), rig_corrections(standing, ZENO_CORRECTION_CONTACT));
    rig_destroy(rig);
}

static void brawl(rig_options options, size_t count, zeno_link_conditions conditions, double seconds)
{
    rig *rig = rig_in_arena(options);
    for (size_t i = 0; i < count; i++)
        rig_give_brain(rig_connect(rig, conditions, NULL), ZENO_BEHAVIOR_BRAWL);
    rig_run(rig, seconds);

    uint64_t knockbacks = 0;
    for (size_t i = 0; i < count; i++) {
        const rig_player *player = &rig->players[i];
        cr_assert_eq(rig_state(player), ZENO_CLIENT_PLAYING, "%s", zeno_client_get_status(player->client).reason);
        cr_assert_eq(rig_corrections(player, ZENO_CORRECTION_UNEXPLAINED), 0, "%s", player->last_log_line);
        cr_assert_eq(rig_corrections(player, ZENO_CORRECTION_RESYNC), 0);
        knockbacks += rig_corrections(player, ZENO_CORRECTION_KNOCKBACK);
    }
    const zeno_match_counters *counters = zeno_match_count(rig->match);
    cr_assert_gt(knockbacks, 0);
    cr_assert_gt(counters->events[ZENO_EVENT_TIME_EFFECT_END], 0);
    cr_assert_eq(counters->messages_refused + counters->resumes, 0);
    rig_destroy(rig);
}

Test(attribution, every_correction_in_a_brawl_is_explained)
{
    brawl(rig_default_options(), 48, POOR, 25);
}

Test(attribution, and_over_real_udp)
{
    rig_options options = rig_default_options();
    options.over_udp = true;
    brawl(options, 16, POOR, 20);
}

Test(attribution, and_on_a_dreadful_link_with_players_pushing_each_other)
{
    rig_options options = rig_default_options();
    options.settings.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    options.settings.rules.movement.radius = 0.6f;
    zeno_link_conditions dreadful = {
        .latency_ms = 300, .jitter_ms = 80, .loss_percent = 20, .burst_length = 3, .duplicate_percent = 10};
    brawl(options, 40, dreadful, 30);
}

Test(attribution, and_at_any_tick_rate)
{
    const uint32_t rates[][2] = {{10, 10}, {30, 7}, {128, 64}, {240, 240}};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        rig_options options = rig_default_options();
        options.seed = i;
        options.settings.rules.tick_rate = rates[i][0];
        options.settings.snapshot_rate = rates[i][1];
        brawl(options, 16, POOR, 15);
    }
}
