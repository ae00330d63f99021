/* A mode's movers: their paths, changes to them, and what arrows, rays and splash meet. */
#include "modes/sandbox.h"

#define VEC(...) ((zeno_vec3){__VA_ARGS__})

/* It is 4 m wide and high, and starts 10 m along x from player 0. */
static uint32_t wall;

static void on_impact(void *state, zeno_game *from, const zeno_game_impact *impact)
{
    (void)state, (void)from;
    sandbox_note("%s at %.1f", impact->entity == wall ? "wall" : "map", impact->position.x);
}

static bool on_hit(void *state, zeno_game *from, const zeno_game_hit *hit)
{
    (void)state, (void)from;
    sandbox_note("hit %u", hit->victim);
    return false;
}

static void open_with_a_wall(void)
{
    sandbox_prepare();
    sandbox.mode.impact = on_impact;
    sandbox.mode.hit = on_hit;
    sandbox.rules.arrows[DIRECT].arc = 0;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(20, 0, 0));
    wall = sandbox_add_solid(VEC(10, 2, 0), VEC(0.5, 4, 4));
}

TestSuite(movers, .init = open_with_a_wall, .fini = sandbox_close);

static void send_wall(double seconds, double z)
{
    cr_assert(game->move_entity(game, wall, &(zeno_path_point){.seconds = seconds, .position = {10, 2, z}}, 1, false));
}

#define expect_wall_after(ticks, expected_z)                                   \
    do {                                                                       \
        sandbox_run(ticks);                                                    \
        cr_assert_float_eq(sandbox_entity(wall).position.z, expected_z, 1e-6); \
    } while (false)

Test(movers, one_sets_out_from_where_it_is_stays_at_the_end_and_can_be_stopped)
{
    send_wall(2, 8);
    expect_wall_after(30, 2);
    send_wall(1, -2);
    expect_wall_after(30, 0);
    expect_wall_after(100, -2);
    send_wall(1, 2);
    sandbox_run(45);
    cr_assert(game->move_entity(game, wall, NULL, 0, false));
    expect_wall_after(60, 1);
}

Test(movers, a_path_eases_turns_and_repeats)
{
    zeno_path_point points[] = {{1, {10, 2, 32}, 180, true}, {2, {10, 2, 0}, 360, false}};
    cr_assert(game->move_entity(game, wall, points, 2, true));
    expect_wall_after(120 + 15, 5);
    expect_wall_after(75, 16);
    cr_assert_float_eq(sandbox_entity(wall).yaw_degrees, 270, 1e-6);
}

Test(movers, writing_back_what_was_read_changes_nothing)
{
    for (int round = 0; round < 10; round++) {
        if (round == 2)
            send_wall(1, 7);
        sandbox_run(11);
        uint64_t revision = sandbox.world->entities->revision;
        zeno_entity read = sandbox_entity(wall);
        cr_assert(game->change_entity(game, &read, 0) && read.has_path == (round >= 2));
        cr_assert_eq(sandbox.world->entities->revision, revision);
    }
}

Test(movers, a_change_that_waits_keeps_the_path_even_a_newer_one)
{
    send_wall(2, 8);
    zeno_entity changed = sandbox_entity(wall);
    changed.open_to_teams = 2;
    cr_assert(game->change_entity(game, &changed, 0.5));
    expect_wall_after(60, 4);
    cr_assert_eq(sandbox_entity(wall).open_to_teams, 2);
    changed.open_to_teams = 4;
    cr_assert(game->change_entity(game, &changed, 0.5));
    send_wall(2, 0);
    expect_wall_after(60, 2);
    cr_assert_eq(sandbox_entity(wall).open_to_teams, 4);
}

Test(movers, one_is_found_by_name_and_named_as_its_riders_mount)
{
    zeno_entity named = sandbox_entity(wall);
    snprintf(named.name, sizeof named.name, "wall");
    cr_assert(game->change_entity(game, &named, 0) && game->teleport(game, 0, XYZ(10, 4.1, 0), XYZ(0)));
    cr_assert_eq(game->find_entity(game, "wall"), wall);
    cr_assert(game->find_entity(game, "wal") == ZENO_NO_ENTITY && game->find_entity(game, NULL) == ZENO_NO_ENTITY);
    sandbox_run(30);
    send_wall(1, 6);
    sandbox_run(30);
    zeno_game_player_details details = {.size = sizeof details};
    cr_assert(game->get_details(game, 0, &details) && details.mount == wall);
    cr_assert_float_eq(sandbox_player(0).position.z, 3, 0.01);
    cr_assert(game->get_details(game, 1, &details) && details.mount == ZENO_NO_ENTITY);
}

#define expect_bad_point(fault, ...)                                                                 \
    sandbox_expect_refusal(game->move_entity(game, wall, &(zeno_path_point){__VA_ARGS__}, 1, false), \
                           "move_entity: a point " fault)

Test(movers, bad_paths_and_solids_are_refused_and_logged_once)
{
    uint32_t sphere = sandbox_add_sphere(0, 9, 0);
    uint64_t hash = sandbox.world->entities->hash;
    expect_bad_point("must have from 0 to 1,000,000 seconds", .seconds = (double)NAN);
    expect_bad_point("must come at least 0.001 seconds after the one before it; seconds count from the path's start",
                     .seconds = 1e-4);
    expect_bad_point("must be within 100 km of the origin", .seconds = 1, .position.y = (double)INFINITY);
    expect_bad_point("must have a yaw from -36,000 to 36,000", .seconds = 1, .yaw_degrees = (double)NAN);
    expect_bad_point("is reached at over 10,000 m/s", .seconds = 1, .position.y = 20000);
    expect_bad_point("is reached at over 3,600 degrees a second", .seconds = 1, .yaw_degrees = 4000);
    zeno_path_point many[ZENO_MOST_PATH_POINTS + 1] = {0};
    sandbox_expect_refusal(game->move_entity(game, wall, many, ZENO_MOST_PATH_POINTS + 1, false) ||
                               game->move_entity(game, wall, NULL, 1, false) ||
                               game->move_entity(game, sphere, many, 1, false),
                           "move_entity: it takes a solid entity and up to 8 points");
    sandbox_expect_refusal(game->move_entity(game, wall + 0x10000, many, 1, false),
                           "move_entity: no entity has that id; it may have been removed");

    zeno_entity bad = sandbox_entity(wall);
    bad.shape = ZENO_SHAPE_SPHERE;
    sandbox_expect_refusal(game->add_entity(game, &bad), "add_entity: the entity's `shape` is out of range");
    bad.shape = ZENO_SHAPE_PART;
    sandbox_expect_refusal(game->add_entity(game, &bad), "add_entity: the entity's `part` is out of range");
    bad.shape = ZENO_SHAPE_BOX;
    bad.carrier = 0;
    sandbox_expect_refusal(game->add_entity(game, &bad), "add_entity: the entity's `carrier` is out of range");
    cr_assert_eq(sandbox.world->entities->hash, hash);
}

Test(movers, an_arrow_meets_one_where_it_is_when_the_arrow_arrives)
{
    send_wall(0.2, 3);
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "hit 1; ");
    send_wall(0.2, 0);
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "wall at 9.7; ");
}

/* At 6,000 m/s it is 50 m to one side as the arrow's fifteenth tick starts, and 50 m to the other as it ends. */
Test(movers, an_arrow_meets_one_that_crosses_its_way_within_a_tick)
{
    static const char *const OUTCOMES[] = {"hit 1; ", "wall at 9.6; ", "hit 1; "};
    for (int late = -1; late <= 1; late++) {
        zeno_path_point points[] = {{.position = {9.6, 2, -1450 - 100 * late}},
                                    {.seconds = 0.5, .position = {9.6, 2, 1550 - 100 * late}}};
        cr_assert(game->move_entity(game, wall, points, 2, false));
        sandbox_shoot(0, 20, 1.35, 0);
        sandbox_expect(60, OUTCOMES[late + 1]);
    }
}

Test(movers, rays_and_splash_are_stopped_by_one_where_it_is_whoever_it_is_open_to)
{
    zeno_entity open = sandbox_entity(wall);
    open.open_to_teams = UINT32_MAX;
    cr_assert(game->change_entity(game, &open, 0));
    zeno_game_query query = zeno_game_default_query();
    query.from = XYZ(1, 1, 0);
    query.to = XYZ(30, 1, 0);
    zeno_game_query splash = query;
    splash.radius = 25;
    zeno_path_point points[] = {{.position = {10, 2, -500}}, {.seconds = 10.0 / 60, .position = {10, 2, 500}}};
    cr_assert(game->move_entity(game, wall, points, 2, false));
    for (int tick = 1; tick <= 10; tick++) {
        sandbox_run(1);
        zeno_game_contact contacts[2] = {{.size = sizeof *contacts}};
        cr_assert(game->sweep(game, &query, contacts));
        cr_assert_eq(contacts->entity, tick == 5 ? wall : ZENO_NO_ENTITY);
        cr_assert_float_eq(contacts->position.x, tick == 5 ? 9.75 : 19.8, 0.01);
        cr_assert_eq(game->overlap(game, &splash, contacts, 2), tick == 5 ? 1 : 2);
    }
}
