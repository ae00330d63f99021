/* Leaving never pays. */
#include "fair_play/scene.h"

#include <string.h>

static rig_player *attacker;

static void open_with(const zeno_mode *mode)
{
    rig_options options = rig_default_options();
    options.mode = mode;
    strcpy(options.settings.exempt_addresses, "192.0.2.99");
    scene_open(options);
    attacker = JOIN(.address = 1);
}

static void open_default(void)
{
    open_with(zeno_free_for_all());
}

TestSuite(leaving, .init = open_default, .fini = scene_close);

static void expect_kills(int32_t count)
{
    cr_assert_eq(rig_on_server(attacker)->score, count);
    cr_assert_eq(scene_events(ZENO_EVENT_DEATH), (uint64_t)count);
}

/* Expects them to spawn 3 s after that tick, give or take the ticks that a goodbye takes. */
static void expect_wait_from(const rig_player *player, zeno_tick tick)
{
    rig_run_to_tick(scene, tick + 179);
    cr_assert(rig_on_server(player)->present && !rig_on_server(player)->body.alive);
    rig_run_to_tick(scene, tick + 184);
    cr_assert(rig_on_server(player)->body.alive && rig_on_server(player)->health == 100);
}

Test(leaving, a_goodbye_after_a_hit_is_the_attackers_kill_and_costs_the_wait)
{
    rig_player *victim = JOIN(.address = 2);
    scene_shoot(attacker, victim);
    zeno_tick left = scene->world->tick;
    scene_leave(victim);
    expect_wait_from(JOIN(.address = 2), left);
    expect_kills(1);
    cr_assert(attacker->events[ZENO_CLIENT_EVENT_DEATH] == 1 && attacker->events[ZENO_CLIENT_EVENT_LEAVE] == 1);
    cr_assert_eq(zeno_match_count(scene->match)->players, 2);
}

Test(leaving, a_lost_link_after_a_hit_is_a_kill_unless_the_player_resumes)
{
    rig_player *victim = JOIN(.address = 2);
    scene_shoot(attacker, victim);
    rig_change_address(victim, (zeno_link_conditions){0});
    rig_run(scene, 8);
    cr_assert_eq(zeno_match_count(scene->match)->resumes, 1);
    expect_kills(0);
    scene_shoot(attacker, victim);
    rig_remove(victim);
    rig_run(scene, 36);
    expect_kills(1);
    cr_assert_eq(zeno_match_count(scene->match)->players, 1);
}

Test(leaving, a_second_login_keeps_the_wounded_player_in_the_world_or_gives_the_kill)
{
    scene_shoot(attacker, JOIN(.address = 2, .identity = "eve"));
    int32_t health = scene->world->players[1].health;
    cr_assert_lt(health, 100);
    cr_assert_eq(rig_on_server(JOIN(.address = 3, .identity = "eve"))->health, health);
    expect_kills(0);
    zeno_tick left = scene->world->tick;
    cr_assert_eq(rig_state(JOIN(.address = 4, .identity = "eve", .spectates = true)), ZENO_CLIENT_PLAYING);
    expect_kills(1);
    rig_player *back = JOIN(.address = 5, .identity = "eve");
    rig_run_to_tick(scene, left + 179);
    cr_assert_not(rig_on_server(back)->body.alive);
    rig_run(scene, 0.5);
    cr_assert(rig_on_server(back)->body.alive);
}

Test(leaving, an_old_hit_is_no_kill_but_the_wound_stays)
{
    rig_player *victim = JOIN(.address = 2);
    scene_shoot(attacker, victim);
    scene_command(victim, ZENO_COMMAND_DAMAGE, rig_on_server(victim)->health - 20);
    rig_run(scene, 5.1);
    for (int i = 0; i < 3; i++) {
        scene_leave(victim);
        victim = JOIN(.address = 2);
        cr_assert(rig_on_server(victim)->body.alive && rig_self(victim).player.health == 20);
    }
    expect_kills(0);
}

Test(leaving, whoever_takes_the_attackers_id_is_owed_nothing)
{
    rig_player *victim = JOIN(.address = 2);
    scene_shoot(attacker, victim);
    scene_leave(attacker);
    attacker = JOIN(.address = 3);
    scene_leave(victim);
    expect_kills(0);
}

Test(leaving, the_dead_wait_as_long_however_often_they_come_back)
{
    rig_player *player = JOIN(.address = 2);
    scene_command(player, ZENO_COMMAND_KILL, 0);
    zeno_tick died = scene->world->tick;
    for (int i = 0; i < 3; i++) {
        scene_leave(player);
        player = JOIN(.address = 2);
    }
    expect_wait_from(player, died);
}

/* Counts the homing arrows and the stops of 18 s, in which the player tries both three times a second. */
static void expect_honest_rate(visitor who, bool says_goodbye)
{
    rig_player *player = scene_join(who);
    uint64_t shots = 0;
    for (zeno_tick end = scene->world->tick + 18 * 60; scene->world->tick < end;) {
        scene_command(attacker, ZENO_COMMAND_HEAL, 100);
        zeno_client_fire(player->client, HOMING, (zeno_xyz){0}, rig_id(attacker));
        zeno_client_cast(player->client, STOP);
        rig_run(scene, 0.15);
        if (scene_events(ZENO_EVENT_ARROW_FIRED) == shots)
            continue;
        shots = scene_events(ZENO_EVENT_ARROW_FIRED);
        if (says_goodbye) {
            scene_leave(player);
        } else {
            rig_remove(player);
            rig_run(scene, 0.3);
        }
        who.address += who.identity != NULL;
        player = scene_join(who);
    }
    uint64_t most = 1 + (uint64_t)(18.0f / scene->world->rules.arrows[HOMING].cooldown_seconds);
    cr_assert(shots >= most / 2 && shots <= most, "%d shots", (int)shots);
    cr_assert_eq(scene_events(ZENO_EVENT_CAST), 1);
}

Test(leaving, cooldowns_follow_an_address)
{
    expect_honest_rate((visitor){.address = 2}, true);
}

Test(leaving, cooldowns_follow_an_address_whose_client_vanishes)
{
    expect_honest_rate((visitor){.address = 2}, false);
}

Test(leaving, cooldowns_follow_an_identity_from_any_address_even_an_exempt_one)
{
    expect_honest_rate((visitor){.address = 98, .identity = "eve"}, true);
}

static int32_t health_after(visitor leaver, visitor comer, double seconds)
{
    rig_player *player = scene_join(leaver);
    scene_command(player, ZENO_COMMAND_DAMAGE, 80);
    scene_leave(player);
    rig_run(scene, seconds);
    return rig_on_server(scene_join(comer))->health;
}

Test(leaving, others_are_spared)
{
    cr_assert_eq(health_after((visitor){.address = 2}, (visitor){.address = 3}, 0), 100);
    cr_assert_eq(health_after((visitor){.address = 99}, (visitor){.address = 99}, 0), 100);
    cr_assert_eq(health_after((visitor){4, .identity = "ann"}, (visitor){4, .identity = "bob"}, 0), 100);
    cr_assert_eq(health_after((visitor){.address = 5}, (visitor){.address = 5}, 58), 20);
    cr_assert_eq(rig_on_server(JOIN(.address = 5))->health, 100, "only one housemate is taken for the one who left");
    cr_assert_eq(health_after((visitor){.address = 6}, (visitor){.address = 6}, 61), 100);
}

Test(leaving, watching_in_between_clears_nothing)
{
    health_after((visitor){.address = 2}, (visitor){.address = 2, .spectates = true}, 0);
    cr_assert_eq(rig_on_server(JOIN(.address = 2))->health, 20);
}

static void spawn_at_once(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){3.0 * player, 0, 0}, 0);
}

static void score_and_spawn(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    game->add_score(game, killer, 1);
    spawn_at_once(state, game, player);
}

static bool hurt_by_hand(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    game->damage(game, hit->victim, 1, hit->shooter);
    return false;
}

Test(any_mode, gives_the_kill_and_holds_back_a_spawn_that_it_asks_for_only_once, .fini = scene_close)
{
    static const zeno_mode mode = {1, "old", .join = spawn_at_once, .hit = hurt_by_hand, .death = score_and_spawn};
    open_with(&mode);
    rig_player *victim = JOIN(.address = 2);
    scene_shoot(attacker, victim);
    zeno_tick left = scene->world->tick;
    scene_leave(victim);
    expect_wait_from(JOIN(.address = 2), left);
    expect_kills(1);
}
