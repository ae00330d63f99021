/* A mode's entities: touches, changes that wait, carriers and ids. */
#include "modes/sandbox.h"

static void (*then)(uint32_t entity);

static void on_touch(void *state, zeno_game *from, uint32_t player, uint32_t entity, bool is_new)
{
    (void)state;
    (void)from;
    sandbox_note("%u %s %u", player, is_new ? "meets" : "touches", zeno_entity_index(entity));
    if (then != NULL)
        then(entity);
}

static void open_with_one(void)
{
    sandbox_prepare();
    sandbox.mode.touch = on_touch;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
}

TestSuite(entities, .init = open_with_one, .fini = sandbox_close);

static void set_disabled(uint32_t id, bool disabled, double seconds)
{
    zeno_entity entity = sandbox_entity(id);
    entity.disabled = disabled;
    cr_assert(game->change_entity(game, &entity, seconds));
}

static void disable_all(uint32_t touched)
{
    (void)touched;
    for (uint32_t id = game->next_entity(game, ZENO_NO_ENTITY); id != ZENO_NO_ENTITY; id = game->next_entity(game, id))
        set_disabled(id, true, 0);
}

Test(entities, a_touch_is_new_on_the_first_tick_of_each_overlap)
{
    uint32_t id = sandbox_add_sphere(0, 2.2, 0);
    sandbox_expect(3, "0 meets 0; 0 touches 0; 0 touches 0; ");
    cr_assert(game->set_var(game, 0, 0, 110));
    sandbox_expect(5, "0 touches 0; ");
    cr_assert(game->set_var(game, 0, 0, 0));
    sandbox_expect(2, "0 meets 0; ");
    cr_assert(game->kill(game, 0, NOBODY));
    sandbox_expect(5, "");
    cr_assert(game->spawn(game, 0, XYZ(0), 0));
    sandbox_expect(1, "0 meets 0; ");
    cr_assert(game->remove_entity(game, id) && sandbox_add_sphere(0, 1, 0) != id);
    sandbox_expect(1, "0 meets 0; ");
    sandbox_leave(0);
    sandbox_join(0, XYZ(0));
    sandbox_expect(0, "0 meets 0; ");
}

Test(entities, a_freeze_pauses_a_touch_and_not_a_waiting_change)
{
    sandbox_add_sphere(0, 1, 0);
    uint32_t far = sandbox_add_sphere(9, 1, 0);
    set_disabled(far, true, 1);
    cr_assert(game->start_time_effect(game, "freeze", NOBODY));
    sandbox_run(20);
    sandbox.heard[0] = '\0';
    while (sandbox.world->scale == 0) {
        sandbox_expect(0, "");
        sandbox_run(1);
    }
    sandbox_expect(0, "0 touches 0; ");
    cr_assert(sandbox_entity(far).disabled);
}

Test(entities, one_that_a_hook_takes_away_is_not_touched_and_is_new_when_it_returns)
{
    sandbox_join(1, XYZ(0));
    sandbox_add_sphere(0, 1, 0);
    uint32_t second = sandbox_add_sphere(0, 1, 0);
    then = disable_all;
    sandbox_expect(1, "0 meets 0; ");
    then = NULL;
    set_disabled(second, false, 0);
    sandbox_expect(1, "0 meets 1; 1 meets 1; ");
}

Test(entities, a_change_waits_its_time_through_one_made_at_once)
{
    uint32_t id = sandbox_add_sphere(0, 1, 0);
    set_disabled(id, false, 0.5);
    set_disabled(id, true, 0);
    sandbox_expect(30, "");
    sandbox_expect(1, "0 meets 0; ");
}

Test(entities, a_waiting_change_is_replaced_by_another_and_ends_with_its_entity)
{
    uint32_t id = sandbox_add_sphere(9, 1, 0);
    set_disabled(id, true, 0.5);
    set_disabled(id, true, 1);
    sandbox_run(60);
    cr_assert_not(sandbox_entity(id).disabled);
    sandbox_run(1);
    cr_assert(sandbox_entity(id).disabled);

    set_disabled(id, true, 0.5);
    cr_assert(game->remove_entity(game, id));
    uint32_t successor = sandbox_add_sphere(9, 1, 0);
    sandbox_run(60);
    cr_assert_not(sandbox_entity(successor).disabled);
}

static void give_to_first_player(uint32_t id, double seconds)
{
    zeno_entity entity = sandbox_entity(id);
    entity.carrier = 0;
    entity.offset = (zeno_vec3){0, 1, -0.5};
    cr_assert(game->change_entity(game, &entity, seconds));
}

static void assert_lies_at(uint32_t id, uint32_t carrier, double x, double z)
{
    zeno_entity entity = sandbox_entity(id);
    cr_assert(entity.carrier == carrier && entity.yaw_degrees == 90);
    cr_assert(fabs(entity.position.x - x) < 0.01 && fabs(entity.position.z - z) < 0.01, "it is at %g, %g",
              entity.position.x, entity.position.z);
}

Test(entities, a_carried_one_touches_nobody_and_stays_where_its_carrier_leaves)
{
    const double places[] = {20, 90000};
    for (size_t i = 0; i < 2; i++) {
        uint32_t carried = sandbox_add_sphere(0, 1, 0);
        uint32_t promised = sandbox_add_sphere(50, 1, 50);
        give_to_first_player(carried, 0);
        give_to_first_player(promised, 1);
        sandbox.inputs[0].yaw_degrees = 90;
        cr_assert(game->teleport(game, 0, XYZ(places[i], 0, 7), XYZ(0)));
        sandbox_expect(2, "");
        assert_lies_at(carried, 0, places[i] - 0.5, 7);

        sandbox_leave(0);
        sandbox_join(0, XYZ(-20, 0, 0));
        sandbox_expect(90, "");
        assert_lies_at(carried, ZENO_NO_CARRIER, places[i] - 0.5, 7);
        assert_lies_at(promised, ZENO_NO_CARRIER, places[i] - 0.5, 7);
    }
}

Test(entities, each_may_be_removed_while_they_are_listed)
{
    for (int i = 0; i < 5; i++)
        sandbox_add_sphere(9, 1, i);
    int removed = 0;
    for (uint32_t id = game->next_entity(game, ZENO_NO_ENTITY); id != ZENO_NO_ENTITY; id = game->next_entity(game, id))
        removed += game->remove_entity(game, id);
    cr_assert(removed == 5 && game->next_entity(game, ZENO_NO_ENTITY) == ZENO_NO_ENTITY);
}
