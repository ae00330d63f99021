/* Walls, impacts, the veto on shots, teammates, and capsules of differing sizes. */
#include "modes/sandbox.h"

static const zeno_box WALL = {.center = {10.5, 2, 0}, .size = {1, 4, 6}};
static zeno_game_impact last_impact;
static bool vetoes;

static bool on_hit(void *state, zeno_game *from, const zeno_game_hit *hit)
{
    (void)state;
    (void)from;
    sandbox_note("hit %u", hit->victim);
    return false;
}

static void on_impact(void *state, zeno_game *from, const zeno_game_impact *impact)
{
    (void)state;
    (void)from;
    sandbox_note("impact of %s by %d", impact->arrow, (int)impact->shooter);
    last_impact = *impact;
}

static bool on_shoot(void *state, zeno_game *from, uint32_t player, const char *arrow)
{
    (void)state;
    (void)from;
    sandbox_note("%u shoots %s", player, arrow);
    return !vetoes;
}

static void prepare_range(void)
{
    sandbox_prepare();
    sandbox.mode.hit = on_hit;
    sandbox.mode.impact = on_impact;
    sandbox.rules.arrows[DIRECT].arc = 0;
}

TestSuite(weapons, .init = prepare_range, .fini = sandbox_close);

static size_t splash(zeno_game_xyz centre, uint32_t targets, zeno_game_contact found[4])
{
    zeno_game_query query = zeno_game_default_query();
    query.from = centre;
    query.radius = 5;
    query.targets = targets | ZENO_GAME_PLAYERS | ZENO_GAME_ENTITIES;
    found->size = sizeof *found;
    return game->overlap(game, &query, found, 4);
}

Test(weapons, splash_from_an_impact_stays_on_its_side_of_the_wall)
{
    sandbox.rules.arrows[DIRECT].radius = 0;
    sandbox_open(&WALL, 1);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(8, 0, 2));
    sandbox_join(2, XYZ(12, 0, 0));
    uint32_t in_front = sandbox_add_sphere(9, 1, -1);
    sandbox_add_sphere(12, 1, -1);
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "impact of direct by 0; ");
    cr_assert(last_impact.position.x < 10 && last_impact.position.x > 9.95 && last_impact.direction.x > 0.99);

    zeno_game_contact found[4];
    cr_assert_eq(splash(last_impact.position, 0, found), 4);
    cr_assert_eq(splash(last_impact.position, ZENO_GAME_MAP, found), 2);
    cr_assert(found[0].entity == in_front && found[1].player == 1);
}

Test(weapons, a_low_wall_shields_only_one_who_crouches_from_a_blast_on_the_floor)
{
    sandbox_open(&(zeno_box){.center = {3, 0.45, 0}, .size = {0.2, 0.9, 6}}, 1);
    sandbox_join(0, XYZ(3.8, 0, 0));
    zeno_game_contact found[4];
    cr_assert_eq(splash(XYZ(0), ZENO_GAME_MAP, found), 1);
    sandbox_resize(0, 110, 0);
    cr_assert_eq(splash(XYZ(0), ZENO_GAME_MAP, found), 0);
}

Test(weapons, a_sweep_meets_the_nearer_of_a_wall_and_a_player)
{
    sandbox_open(&WALL, 1);
    sandbox_join(0, XYZ(15, 0, 0));
    zeno_game_query query = zeno_game_default_query();
    query.from = XYZ(0, 1, 0);
    query.to = XYZ(20, 1, 0);
    query.radius = 0.25;
    zeno_game_contact contact = {.size = sizeof contact};
    cr_assert(game->sweep(game, &query, &contact) && contact.player == NOBODY && contact.entity == ZENO_NO_ENTITY);
    cr_assert(fabs(contact.distance - 9.75) < 0.01 && contact.normal.x < -0.99);
    query.from = query.to;
    query.to = XYZ(0, 1, 0);
    cr_assert(game->sweep(game, &query, &contact) && contact.player == 0 && contact.normal.x > 0.99);
}

Test(weapons, an_arrow_that_hits_a_player_or_nothing_has_no_impact)
{
    sandbox_open(&WALL, 1);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(5, 0, 0));
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "hit 1; ");
    sandbox_shoot(0, -20, 1.35, 0);
    sandbox_expect(60, "");
    cr_assert(game->fire(game, &(zeno_game_shot){"lob", NOBODY, {0, 1, 20}, {0, -1, 30}, NOBODY}));
    sandbox_expect(200, "impact of lob by -1; ");
}

Test(weapons, a_vetoed_shot_starts_no_cooldown_and_the_mode_is_not_asked_about_one_that_the_rules_refuse)
{
    sandbox.mode.shoot = on_shoot;
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(0));
    const char *const heard[] = {"0 shoots direct; ", "0 shoots direct; ", ""};
    for (int shot = 0; shot < 3; shot++) {
        vetoes = shot == 0;
        sandbox_shoot(0, 20, 1.35, 0);
        sandbox_expect(1, heard[shot]);
        cr_assert_eq(sandbox.world->arrows_fired, shot > 0);
    }
}

Test(weapons, an_arrow_passes_teammates_only_if_its_kind_does_and_team_zero_is_no_team)
{
    sandbox.rules.arrows[DIRECT].passes_teammates = true;
    sandbox.rules.arrows[LOB].arc = 0;
    sandbox_open(NULL, 0);
    for (uint32_t id = 0; id < 3; id++)
        sandbox_join(id, XYZ(5.0 * id, 0, 0));
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "hit 1; ");
    cr_assert(game->set_team(game, 0, 1) && game->set_team(game, 1, 1) && game->set_team(game, 2, 2));
    sandbox_shoot(0, 20, 1.35, 0);
    sandbox_expect(60, "hit 2; ");
    cr_assert(game->fire(game, &(zeno_game_shot){"lob", 0, .target = {20, 1.35, 0}}));
    sandbox_expect(200, "hit 1; ");
}

Test(weapons, an_arrow_meets_each_players_own_capsule)
{
    const struct {
        int32_t height, radius;
        double y, z;
        const char *heard;
    } cases[] = {{180, 40, 1.5, 0, "hit 0; "}, {100, 40, 1.5, 0, ""},         {100, 40, 0.9, 0, "hit 0; "},
                 {300, 40, 2.9, 0, "hit 0; "}, {180, 40, 0.9, 0.8, ""},       {180, 80, 0.9, 0.8, "hit 0; "},
                 {180, 20, 0.9, 0.3, ""},      {180, 40, 0.9, 0.3, "hit 0; "}};
    sandbox_open(NULL, 0);
    sandbox_join(0, XYZ(10, 0, 0));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sandbox_resize(0, cases[i].height, cases[i].radius);
        zeno_game_shot shot = {"direct", NOBODY, {0, cases[i].y, cases[i].z}, {20, cases[i].y, cases[i].z}, NOBODY};
        cr_assert(game->fire(game, &shot));
        sandbox_expect(60, cases[i].heard);
    }
}

Test(weapons, players_are_pushed_apart_until_their_own_capsules_only_touch)
{
    sandbox.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    sandbox_open(&(zeno_box){.center = {50, 1.45, 0}, .size = {0.1, 0.1, 0.1}}, 1);
    sandbox_join(0, XYZ(0));
    sandbox_join(1, XYZ(1.2, 0, 0));
    sandbox_run(60);
    cr_assert_eq(sandbox_player(0).position.x, 0);
    sandbox_resize(0, 300, 120);
    sandbox_resize(1, 300, 30);
    sandbox_run(60);
    cr_assert_float_eq(sandbox_player(1).position.x - sandbox_player(0).position.x, 1.5, 0.01);

    /* One stands on a peg 1.5 m up, over another who crouches and then grows tall. */
    sandbox_resize(0, 100, 30);
    cr_assert(game->teleport(game, 0, XYZ(50.4, 0, 0), XYZ(0)) && game->teleport(game, 1, XYZ(50, 1.5, 0), XYZ(0)));
    sandbox_run(60);
    cr_assert_eq(sandbox_player(0).position.x, 50.4);
    sandbox_resize(0, 300, 30);
    cr_assert_gt(sandbox_player(0).position.x, 50.4);
}
