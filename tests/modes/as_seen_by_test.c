/* A query as a client at 150 ms saw the others. */
#include "modes/sandbox.h"

static rig_player *shooter, *target;

static void open_duel(void)
{
    rig_options options = rig_default_options();
    options.step = &SIZING_STEP;
    game = puppet_open(&options);
    shooter = rig_join(puppet.rig, LINK(.latency_ms = 150));
    target = puppet_join();
}

TestSuite(as_seen_by, .init = open_duel, .fini = puppet_close);

static bool ray_hits(zeno_game_xyz aim, uint32_t as_seen_by)
{
    zeno_game_query query = zeno_game_default_query();
    query.from = XYZ(5, aim.y, aim.z);
    query.to = XYZ(20, aim.y, aim.z);
    query.as_seen_by = as_seen_by;
    zeno_game_contact contact = {.size = sizeof contact};
    bool swept = game->sweep(game, &query, &contact) && contact.player == 1;
    query.from = aim;
    cr_assert_eq(game->overlap(game, &query, &contact, 1), swept);
    return swept;
}

/* Gives where the shooter draws the target's feet, and runs until the input that is made now has been stepped. */
static zeno_game_xyz look(void)
{
    zeno_client_player seen;
    cr_assert(rig_sees(shooter, target, &seen));
    rig_run_to_tick(puppet.rig, rig_self(shooter).tick);
    return XYZ(seen.position.x, seen.position.y, seen.position.z);
}

Test(as_seen_by, a_runner_is_where_the_shooter_drew_them)
{
    rig_walk(target, 0, 1);
    for (int shot = 0; shot < 10; shot++) {
        rig_run(puppet.rig, 0.71);
        zeno_game_xyz feet = look();
        double radius = (double)puppet.rig->world->rules.movement.radius;
        for (int side = -1; side <= 1; side += 2) {
            cr_assert(ray_hits(XYZ(feet.x, 1, feet.z + side * (radius - 0.1)), 0), "shot %d", shot);
            cr_assert_not(ray_hits(XYZ(feet.x, 1, feet.z + side * (radius + 0.1)), 0), "shot %d", shot);
        }
        cr_assert_not(ray_hits(XYZ(feet.x, 1, feet.z), NOBODY));
    }
}

Test(as_seen_by, a_player_has_the_size_that_they_had_then)
{
    zeno_game_xyz head = {10, 1.5, 0};
    for (int crouches = 1; crouches >= 0; crouches--) {
        cr_assert(game->set_var(game, 1, 0, crouches ? 110 : 0));
        rig_run(puppet.rig, 0.1);
        cr_assert(ray_hits(head, 0) == crouches && ray_hits(head, NOBODY) != crouches);
        rig_run(puppet.rig, 0.4);
        cr_assert_neq(ray_hits(head, 0), crouches);
    }
}
