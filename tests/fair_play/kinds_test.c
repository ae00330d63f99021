/* Skills and arrow kinds whose rules are unusual, or change during play. */
#include "fair_play/scene.h"
#include "rules/kinds.h"

TestSuite(kinds, .fini = scene_close);

/* Returns the first tick of the new rules. */
static zeno_tick change_rules(const zeno_rules *rules)
{
    zeno_error error;
    cr_assert(zeno_match_change_rules(scene->match, rules, &error), "%s", error.message);
    return scene->world->tick + 31;
}

static zeno_tick remove_lob_and_freeze(void)
{
    zeno_rules rules = scene->world->rules;
    zeno_kind_remove(ZENO_ARROW_LIST, &rules, LOB);
    zeno_kind_remove(ZENO_SKILL_LIST, &rules, FREEZE);
    return change_rules(&rules);
}

static void expect_only_arrow(const char *name)
{
    const zeno_world *world = scene->world;
    cr_assert_eq(world->flying_count, 1);
    cr_assert_str_eq(world->rules.arrows[world->arrows[world->flying[0]].kind].name, name);
}

static void open_with_slow_arrows(void)
{
    rig_options options = rig_default_options();
    for (int kind = LOB; kind <= DIRECT; kind++) {
        options.settings.rules.arrows[kind].speed = 0;
        options.settings.rules.arrows[kind].flight_seconds = 10;
        options.settings.rules.arrows[kind].cooldown_seconds = 10;
    }
    scene_open(options);
}

static void fire(rig_player *player, uint32_t kind)
{
    zeno_client_fire(player->client, kind, (zeno_xyz){-12, 9, -30}, ZENO_CLIENT_NOBODY);
}

Test(kinds, arrows_cooldowns_and_effects_keep_their_kind_as_others_go_and_come)
{
    open_with_slow_arrows();
    zeno_rules whole = scene->world->rules;
    rig_player *player = JOIN(.address = 1);
    fire(player, LOB);
    rig_run(scene, 0.1);
    fire(player, DIRECT);
    zeno_client_cast(player->client, SLOW);
    rig_run(scene, 0.1);
    const zeno_player *held = rig_on_server(player);
    zeno_tick ready = held->skills_ready[SLOW];
    cr_assert(scene->world->flying_count == 2 && ready > 0);

    rig_run_to_tick(scene, remove_lob_and_freeze());
    expect_only_arrow("direct");
    cr_assert_eq(scene_events(ZENO_EVENT_ARROW_EXPIRED), 1);
    cr_assert(held->arrow_cooldowns[HOMING - 1] == 0 && held->arrow_cooldowns[DIRECT - 1] > 0);
    cr_assert(held->skills_ready[STOP - 1] == 0 && held->skills_ready[SLOW - 1] == ready);
    cr_assert_eq(scene->world->timeline.effects[0].skill, SLOW - 1);

    scene_leave(player);
    rig_run_to_tick(scene, change_rules(&whole));
    held = rig_on_server(JOIN(.address = 1));
    expect_only_arrow("direct");
    cr_assert(held->arrow_cooldowns[LOB] == 0 && held->arrow_cooldowns[HOMING] == 0 &&
              held->arrow_cooldowns[DIRECT] > 0);
    cr_assert(held->skills_ready[STOP] == 0 && held->skills_ready[SLOW] == ready);
    cr_assert_eq(scene->world->timeline.effects[0].skill, SLOW);
}

Test(kinds, a_press_that_arrives_after_a_change_keeps_its_kind)
{
    open_with_slow_arrows();
    rig_player *player = JOIN(.address = 1);
    rig_run_to_tick(scene, remove_lob_and_freeze() - 15);
    rig_set_link(player, (zeno_link_conditions){.loss_percent = 100});
    fire(player, LOB);
    rig_run(scene, 0.05);
    fire(player, DIRECT);
    zeno_client_cast(player->client, STOP);
    rig_run(scene, 0.3);
    rig_set_link(player, (zeno_link_conditions){0});
    rig_run(scene, 0.3);
    expect_only_arrow("direct");
    cr_assert_eq(scene->world->timeline.effect_count, 1);
    cr_assert_str_eq(scene->world->rules.skills[scene->world->timeline.effects[0].skill].name, "stop");
}

Test(kinds, presses_and_commands_that_wait_through_a_change_keep_their_kind)
{
    open_with_slow_arrows();
    rig_player *player = JOIN(.address = 1);
    scene_command(player, ZENO_COMMAND_HEAL, 0);
    zeno_tick start = remove_lob_and_freeze();
    rig_run_to_tick(scene, start - 8);
    /* The server holds a shot that comes just before its cooldown ends. */
    zeno_command cooldown = {ZENO_COMMAND_ARROW_COOLDOWN, rig_id(player), ZENO_NO_PLAYER, .number = 11,
                             .index = DIRECT};
    cr_assert(zeno_match_command(scene->match, &cooldown));
    fire(player, DIRECT);
    rig_run_to_tick(scene, start - 1);
    cr_assert_eq(scene->world->flying_count, 0);
    scene_command(player, ZENO_COMMAND_TIME_EFFECT, SLOW);
    rig_run(scene, 0.2);
    expect_only_arrow("direct");
    cr_assert(scene->world->timeline.effect_count == 1 && scene->world->timeline.effects[0].skill == SLOW - 1);
}

Test(kinds, a_skill_with_no_windup_is_a_time_scale_correction_for_everybody)
{
    for (uint32_t skill = FREEZE; skill <= SLOW; skill++) {
        rig_options options = rig_default_options();
        options.settings.rules.skills[skill].windup_seconds = 0;
        if (skill > FREEZE)
            scene_close();
        scene_open(options);
        rig_player *players[] = {JOIN(.address = 1, .latency_ms = 50), JOIN(.address = 2, .latency_ms = 50)};
        rig_run(scene, 2);
        rig_walk(players[0], 1, 0);
        rig_walk(players[1], 1, 0);
        rig_run(scene, 1);
        zeno_client_cast(players[0]->client, skill);
        rig_run(scene, 5);
        for (int i = 0; i < 2; i++) {
            cr_assert_eq(rig_corrections(players[i], ZENO_CORRECTION_UNEXPLAINED), 0);
            cr_assert_eq(rig_corrections(players[i], ZENO_CORRECTION_TIME_SCALE) > 0, skill != STOP || i == 1);
        }
    }
}
