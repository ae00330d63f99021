/* Spawn protection, and the mark on a hit that does not count. */
#include "fair_play/scene.h"

static rig_player *camper;
static int vetoed_hits;

static void count_vetoed_hits(rig *rig)
{
    for (const zeno_event *event = rig->world->events; event < rig->world->events + rig->world->event_count; event++)
        vetoed_hits += event->type == ZENO_EVENT_ARROW_HIT && event->refusal == ZENO_REFUSAL_VETOED;
}

static rig_player *open_with(float seconds, const zeno_mode *mode)
{
    rig_options options = rig_default_options();
    options.settings.rules.match.spawn_protection_seconds = seconds;
    options.mode = mode;
    scene_open(options);
    scene->after_tick = count_vetoed_hits;
    camper = JOIN(.address = 1);
    return JOIN(.address = 2);
}

static bool is_spared(rig_player *victim)
{
    int32_t health = rig_on_server(victim)->health;
    int before = vetoed_hits;
    scene_shoot(camper, victim);
    bool spared = rig_on_server(victim)->health == health;
    cr_assert_eq(vetoed_hits, before + spared);
    return spared;
}

TestSuite(protection, .fini = scene_close);

Test(protection, is_off_by_default)
{
    float seconds = rig_default_options().settings.rules.match.spawn_protection_seconds;
    cr_assert_not(is_spared(open_with(seconds, zeno_free_for_all())));
}

Test(protection, lasts_its_time_after_each_spawn)
{
    rig_player *victim = open_with(2, zeno_free_for_all());
    cr_assert(is_spared(victim));
    rig_run(scene, 1);
    cr_assert_not(is_spared(victim));
    scene_command(victim, ZENO_COMMAND_KILL, 0);
    rig_run(scene, 3.1);
    cr_assert(is_spared(victim));
    cr_assert_eq(zeno_match_count(scene->match)->refusals[ZENO_REFUSAL_VETOED], 0);
}

Test(protection, ends_at_the_first_shot_and_leaving_does_not_renew_it)
{
    rig_player *victim = open_with(60, zeno_free_for_all());
    zeno_client_fire(victim->client, LOB, (zeno_xyz){-20, 0, -30}, ZENO_CLIENT_NOBODY);
    rig_run(scene, 4);
    cr_assert_not(is_spared(victim));
    rig_run(scene, 6);
    scene_leave(victim);
    cr_assert_not(is_spared(JOIN(.address = 2)));
}

static bool refuse_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    (void)game;
    (void)hit;
    return false;
}

Test(protection, a_hit_that_the_mode_refuses_is_marked_and_earns_no_kill)
{
    static zeno_mode mode;
    mode = *zeno_free_for_all();
    mode.hit = refuse_hit;
    rig_player *victim = open_with(0, &mode);
    cr_assert(is_spared(victim));
    scene_leave(victim);
    cr_assert_eq(scene_events(ZENO_EVENT_DEATH), 0);
}
