/* A mode's mistake is refused and logged once, and the match goes on. */
#include "modes/sandbox.h"

static void open_with_a_walker(void)
{
    sandbox_prepare();
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    sandbox.inputs[0].move.x = 1;
}

TestSuite(warnings, .init = open_with_a_walker, .fini = sandbox_close);

#define expect_refusal(call, warning)                  \
    do {                                               \
        double x = sandbox_player(0).position.x;       \
        cr_assert_not(call);                           \
        sandbox_expect(1, warning);                    \
        cr_assert_not(call);                           \
        sandbox_expect(1, "");                         \
        cr_assert_gt(sandbox_player(0).position.x, x); \
    } while (false)

#define expect_bad_member(member, value, name)                                                                    \
    do {                                                                                                          \
        zeno_entity entity = sandbox_entity(id);                                                                  \
        entity.member = value;                                                                                    \
        expect_refusal(game->add_entity(game, &entity), "add_entity: the entity's `" name "` is out of range; "); \
        expect_refusal(game->change_entity(game, &entity, 0),                                                     \
                       "change_entity: the entity's `" name "` is out of range; ");                               \
    } while (false)

Test(warnings, an_entity_that_is_not_finite)
{
    uint32_t id = sandbox_add_sphere(0, 9, 0);
    uint64_t hash = sandbox.world->entities->hash;
    expect_bad_member(position.y, (double)NAN, "position");
    expect_bad_member(yaw_degrees, (double)INFINITY, "yaw");
    expect_bad_member(vector.z, (double)NAN, "vector");
    zeno_entity sound = sandbox_entity(id);
    expect_refusal(game->change_entity(game, &sound, (double)NAN), "change_entity: `seconds` is out of range; ");
    cr_assert_eq(sandbox.world->entities->hash, hash);
}

Test(warnings, an_entity_that_is_out_of_range)
{
    uint32_t id = sandbox_add_sphere(0, 9, 0);
    expect_bad_member(extent.x, 1001, "extent");
    expect_bad_member(kind, 65536, "kind");
    expect_bad_member(carrier, 65536, "carrier");
    expect_bad_member(marker, 0, "marker");
    expect_bad_member(size, 0, "size");
}

Test(warnings, a_stale_id_names_neither_its_entity_nor_the_next_in_its_place)
{
    zeno_entity stale = sandbox_entity(sandbox_add_sphere(0, 9, 0));
    cr_assert(game->remove_entity(game, stale.id));
    uint32_t successor = sandbox_add_sphere(0, 5, 0);
    expect_refusal(game->change_entity(game, &stale, 0),
                   "change_entity: no entity has that id; it may have been removed; ");
    expect_refusal(game->remove_entity(game, stale.id),
                   "remove_entity: no entity has that id; it may have been removed; ");
    cr_assert(!game->get_entity(game, stale.id, &stale) && stale.id == ZENO_NO_ENTITY && stale.size == sizeof stale);
    cr_assert_eq(sandbox_entity(successor).position.y, 5);
}

Test(warnings, one_entity_too_many)
{
    uint32_t last = ZENO_NO_ENTITY;
    for (int i = 0; i < ZENO_MOST_ENTITIES; i++)
        last = sandbox_add_sphere(i, 9, 0);
    expect_refusal(sandbox_add_sphere(0, 9, 0), "add_entity: there are 8192 entities already; ");
    cr_assert(game->remove_entity(game, last) && sandbox_add_sphere(0, 9, 0) != ZENO_NO_ENTITY);
}

Test(warnings, a_bad_query)
{
    zeno_game_query query = zeno_game_default_query();
    zeno_game_contact unsized = {0};
    expect_refusal(game->overlap(game, &query, &unsized, 1),
                   "overlap: the first contact's `size` is not sizeof(zeno_game_contact); ");
    query.to.y = (double)NAN;
    expect_refusal(game->sweep(game, &query, NULL), "a query's `from`, `to` or `radius` is out of range; ");
    expect_refusal(game->sweep(game, NULL, NULL), "a query's `size` is not set; start from zeno_game_default_query; ");
}

#define BAD_NAME_OR_NUMBER "an action was refused: a name is unknown, or a number out of range or not finite; "

Test(warnings, an_impulse_that_is_not_finite)
{
    expect_refusal(game->knock_back(game, 0, XYZ((double)NAN, 0, 0), 0, NOBODY), BAD_NAME_OR_NUMBER);
}

Test(warnings, a_team_out_of_range)
{
    expect_refusal(game->set_team(game, 0, 256), BAD_NAME_OR_NUMBER);
}

Test(warnings, a_bad_shot)
{
    expect_refusal(game->fire(game, &(zeno_game_shot){.arrow = "rocket"}), BAD_NAME_OR_NUMBER);
    expect_refusal(game->fire(game, &(zeno_game_shot){.arrow = "homing", .target_player = 5}),
                   "an action was refused: no player has that id; ");
}
