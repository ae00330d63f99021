/* The bubbles that a mode makes. */
#include "modes/sandbox.h"

static zeno_entity bubble;

static void open_with_one(void)
{
    sandbox_prepare();
    sandbox.rules.skills[SLOW].radius = 4;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    bubble = zeno_entity_default();
    bubble.bubble = true;
    bubble.time_scale = 0.3;
    bubble.seconds_until_start = 0.5;
    bubble.seconds_until_end = 1.5;
}

TestSuite(bubbles, .init = open_with_one, .fini = sandbox_close);

static double scale_after(int ticks)
{
    sandbox_run(ticks);
    zeno_game_player_details details = {.size = sizeof details};
    cr_assert(game->get_details(game, 0, &details));
    return details.time_scale;
}

Test(bubbles, one_runs_for_its_seconds_and_writing_it_back_never_changes_it)
{
    uint32_t id = game->add_entity(game, &bubble);
    for (int tick = 1; tick <= 150; tick++) {
        cr_assert_eq(scale_after(1), tick > 30 && tick <= 90 ? 0.3 : 1, "on tick %d", tick);
        uint64_t revision = sandbox.world->entities->revision;
        zeno_entity read = sandbox_entity(id);
        cr_assert(game->change_entity(game, &read, 0));
        cr_assert_eq(sandbox.world->entities->revision, revision, "on tick %d", tick);
    }
    sandbox_run(1);
    cr_assert_eq(game->next_entity(game, ZENO_NO_ENTITY), ZENO_NO_ENTITY);
}

Test(bubbles, one_without_an_end_can_be_ended_and_started_anew)
{
    bubble.seconds_until_end = ZENO_FOR_EVER;
    uint32_t id = game->add_entity(game, &bubble);
    cr_assert_eq(scale_after(1000), 0.3);
    zeno_entity read = sandbox_entity(id);
    cr_assert_eq(read.seconds_until_end, ZENO_FOR_EVER);
    read.seconds_until_end = 0;
    cr_assert(game->change_entity(game, &read, 0) && scale_after(1) == 1);
    read.seconds_until_end = 1;
    cr_assert(game->change_entity(game, &read, 0) && scale_after(1) == 0.3);
    cr_assert_eq(zeno_entities_find(sandbox.world->entities, id)->state.effect.start, sandbox.world->tick);
}

Test(bubbles, a_skill_with_a_radius_makes_one_of_its_name_around_its_caster)
{
    sandbox_expect_refusal(game->start_time_effect(game, "slow", NOBODY),
                           "start_time_effect: a skill with a radius needs a caster; see add_entity");
    cr_assert(game->start_time_effect(game, "slow", 0));
    cr_assert_eq(scale_after(20), 0.25);
    zeno_entity made = sandbox_entity(game->find_entity(game, "slow"));
    cr_assert(made.bubble && made.caster == 0 && made.extent.x == 8);
}

#define expect_bad_member(member, value)                                                  \
    do {                                                                                  \
        zeno_entity bad = bubble;                                                         \
        bad.member = value;                                                               \
        sandbox_expect_refusal(game->add_entity(game, &bad),                              \
                               "add_entity: the entity's `" #member "` is out of range"); \
    } while (false)

Test(bubbles, bad_numbers_and_one_too_many_are_refused_and_logged_once)
{
    expect_bad_member(time_scale, (double)NAN);
    expect_bad_member(seconds_until_start, -1);
    expect_bad_member(seconds_until_end, 0.4);
    expect_bad_member(caster, 1);
    expect_bad_member(shape, ZENO_SHAPE_BOX);
    for (int i = 0; i < ZENO_MOST_BUBBLES; i++)
        cr_assert(game->add_entity(game, &bubble));
    sandbox_expect_refusal(game->add_entity(game, &bubble), "add_entity: there are 256 bubbles already");
    bubble.id = sandbox_add_sphere(0, 9, 0);
    sandbox_expect_refusal(game->change_entity(game, &bubble, 1), "change_entity: `bubble` cannot be changed");
}
