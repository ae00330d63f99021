#include "base/random.h"
#include "world/stage.h"

static zeno_collision *sheets;

static void close_all(void)
{
    stages_close();
    zeno_collision_destroy(sheets);
    sheets = NULL;
}

TestSuite(cover, .fini = close_all);

typedef enum sheet_kind {
    WALL,    /* at x = 0 */
    CEILING, /* just over a player's head */
} sheet_kind;

static const float CEILING_Y = 1.81f;

/* A floor and one sheet of no thickness, whose seam crosses the line of fire. Every kind of arrow has the radius. */
static test_stage *stage_with(sheet_kind kind, zeno_rules rules, double radius)
{
    close_all();
    const float r = 200;
    const float y = CEILING_Y;
    const zeno_vector vertices[] = {{-r, 0, -r}, {r, 0, -r}, {r, 0, r},   {-r, 0, r}, {0, -r, -r}, {0, -r, r},
                                    {0, r, r},   {0, r, -r}, {-r, y, -r}, {r, y, -r}, {r, y, r},   {-r, y, r}};
    uint32_t at = kind == WALL ? 4 : 8;
    const uint32_t indices[] = {0, 2, 1, 0, 3, 2, at, at + 1, at + 2, at, at + 2, at + 3};
    sheets = zeno_collision_create(&(zeno_triangle_mesh){vertices, 12, indices, 4}, ZENO_SIMD_BEST);
    for (int arrow = LOB; arrow <= DIRECT; arrow++)
        rules.arrows[arrow].radius = (float)radius;
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage->world->move_context.collision = sheets;
    return stage;
}

static void add_at(test_stage *stage, zeno_position position)
{
    zeno_player_id id = stage_add(stage, position.x, position.z);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TELEPORT, .player = id, .position = position});
    zeno_world_apply_commands(stage->world);
}

static zeno_player_id shoot(test_stage *stage, uint8_t kind, zeno_position target, uint32_t rewind)
{
    stage_fire(stage, 0, kind, target);
    stage->inputs[0].shot.target_player = 1;
    stage->inputs[0].shot.rewind = rewind;
    return stage_await_arrow_end(stage).player;
}

Test(cover, a_thin_wall_between_two_who_hug_it_takes_a_fat_arrow)
{
    test_stage *stage = stage_with(WALL, zeno_rules_default(), 0.25);
    stage_add(stage, -0.202, 0);
    stage_add(stage, 0.202, 0);
    cr_assert_eq(shoot(stage, DIRECT, (zeno_position){9, CHEST, 0}, 0), ZENO_NO_PLAYER);
    cr_assert_eq(stage->totals[ZENO_EVENT_ARROW_HIT], 1);
    cr_assert_eq(stage->players[1].health, 100);
}

Test(cover, no_arrow_hurts_through_a_wall_a_ceiling_or_a_floor)
{
    zeno_random random = {14};
    for (int round = 0; round < 600; round++) {
        zeno_rules rules = zeno_rules_default();
        uint8_t kind = (uint8_t)zeno_random_below(&random, 3);
        rules.arrows[LOB].flight_seconds = rules.arrows[HOMING].flight_seconds = 0.3f;
        rules.arrows[DIRECT].speed = round % 5 ? 40 : 10000;
        rules.arrows[kind].arc *= (float)zeno_random_below(&random, 2);
        double radius = round % 7 ? zeno_random_between(&random, 0, 2) : 0;
        test_stage *stage = stage_with(round % 2 ? WALL : CEILING, rules, radius);

        zeno_position sides[2];
        for (int side = 0; side < 2; side++) {
            double away = 0.202 + zeno_random_below(&random, 2) * zeno_random_between(&random, 0, 1);
            sides[side] = (zeno_position){side ? away : -away, round % 2 ? 0 : side * (CEILING_Y + 0.002),
                                          zeno_random_below(&random, 2) * zeno_random_between(&random, -5, 5)};
        }
        uint32_t shooter = zeno_random_below(&random, 2);
        add_at(stage, sides[shooter]);
        add_at(stage, sides[1 - shooter]);
        stage->inputs[1].move.z = (float)zeno_random_between(&random, -1, 1);
        stage_run(stage, 12);

        /* At the victim, or past them on the shooter's own side. */
        zeno_position target = sides[zeno_random_below(&random, 2)];
        target.y += CHEST;
        target.z = stage_position(stage, 1).z + zeno_random_between(&random, -2, 2);
        uint32_t rewind = zeno_random_below(&random, 10 * ZENO_REWIND_STEPS);
        cr_assert_eq(shoot(stage, kind, target, rewind), ZENO_NO_PLAYER, "round %d", round);
    }
}

Test(cover, a_shot_of_any_radius_along_a_wall_away_from_it_or_under_a_low_ceiling_still_hits)
{
    zeno_random random = {15};
    for (int round = 0; round < 300; round++) {
        zeno_rules rules = zeno_rules_default();
        rules.arrows[HOMING].arc = 0.01f;
        rules.arrows[HOMING].flight_seconds = 0.3f;
        sheet_kind sheet = round % 2 ? WALL : CEILING;
        /* In the open, an arc would lift an arrow clear of the floor, which may then stop it on its way down. */
        if (sheet == WALL)
            rules.arrows[DIRECT].arc = rules.arrows[HOMING].arc = 0;
        double radius = zeno_random_between(&random, sheet == WALL ? 0 : 0.5, 2);
        test_stage *stage = stage_with(sheet, rules, radius);
        double x = -0.202 - zeno_random_below(&random, 2) * zeno_random_between(&random, 0, 5);
        stage_add(stage, -0.202, -4);
        stage_add(stage, x, 6);
        cr_assert_eq(shoot(stage, round % 3 ? DIRECT : HOMING, (zeno_position){x, CHEST, 6}, 0), 1, "round %d", round);
    }
}
